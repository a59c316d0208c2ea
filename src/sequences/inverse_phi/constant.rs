//! The limbs of 1/φ: a table for numbers of up to 10,000 digits, and Newton's method beyond.

use crate::arith::fraction::{Expansion, LIMB_ERROR, Rows};
use crate::arith::lanes::{Backend, Native};
use crate::arith::limbs;
use crate::arith::product::high_columns;
use crate::arith::wrapped::{LongOperand, short_difference};

pub(super) struct InversePhi;

impl Expansion for InversePhi {
    #[inline]
    fn built_in(&self) -> &[u64] {
        &BUILT_IN
    }

    #[inline]
    fn built_in_rows(&self) -> Option<&Rows<Native>> {
        static ROWS: Rows<Native> = Rows::new(&BUILT_IN);
        Some(&ROWS)
    }

    fn extend(&self, known: &[u64], count: usize) -> Vec<u64> {
        let half = count / 2 + 1;
        match known.len().checked_sub(half) {
            Some(spare) => refine(&known[spare..], count),
            None => refine(&self.extend(known, half), count),
        }
    }
}

/// One step of Newton's method on x² + x - 1, from h limbs to `count` < 2h.
///
/// The derivative 2x + 1 is √5, so its inverse is (2x + 1)/5 and no long division is needed. The
/// step takes an error ε to about 3ε²/√5, far below the last limb. Rounding adds less than 2.
fn refine(rough: &[u64], count: usize) -> Vec<u64> {
    let length = rough.len();
    let mut refined = vec![0; count];
    let x = &mut refined[count - length..];
    // Starting below 1/φ makes 1 - x - x² positive. It is also tiny, so half a square gives it.
    x.copy_from_slice(rough);
    limbs::subtract_from(x, &[LIMB_ERROR]);
    let mut complement = x.to_vec();
    limbs::negate(&mut complement);
    let (rest, square) = (LongOperand::Shifted(&complement, length), LongOperand::Square(1, x));
    let residual = short_difference(Backend::detect(), &rest, &square, length + 1);
    drop(complement);

    let mut derivative = [x, &[1][..]].concat();
    limbs::add_into(&mut derivative, x);
    let mut columns = high_columns(&residual, &derivative, 3 * length - count - 2);
    divide_by_five(&mut columns[2..]);
    limbs::add_into(&mut refined, &columns[2..]);
    refined
}

/// 2^64 leaves 1 when divided by 5, so each limb's own division does not wait for the last.
fn divide_by_five(limbs: &mut [u64]) {
    let mut remainder = 0;
    for limb in limbs.iter_mut().rev() {
        let rest = remainder + *limb % 5;
        *limb = remainder * (u64::MAX / 5) + *limb / 5 + rest / 5;
        remainder = rest % 5;
    }
}

/// Returns a limb of 1/φ, counting from the point.
pub(super) const fn top_limb(place: usize) -> u64 {
    BUILT_IN[BUILT_IN.len() - 1 - place]
}

/// F(26000)/F(26001) in fixed point, rounded down, least significant limb first. That ratio agrees
/// with 1/φ in all these limbs. The test below derives the table.
#[rustfmt::skip]
static BUILT_IN: [u64; 544] = [
    0xfaf6fc6ca4bb3f95, 0x7dccdb6987071cbb, 0x3b8bdbb35eb6e9e4, 0x3b09b97698f9da51,
    0xe0d729bd7ddf9d91, 0xa5e84eacd0caf9dc, 0xc1c8a1e140ed4fa0, 0x385eff930fd71ec9,
    0xf1690e942dc01652, 0x880970c28da8c261, 0xfaa87d6c571e7141, 0x8bd73f7e1e4ffee9,
    0xa4e7045da2b76c91, 0x0223e09f4ecd9019, 0x5559c7bd2bd4be0e, 0x9478f91e83a07118,
    0x094474cf9b9bd0fe, 0x08c7a9e391c1b6ba, 0xaf8c4bda91e1e6f2, 0x07548fcda70ca69d,
    0x9de2d1caf4535c44, 0x2b268f92cdcfb3af, 0x82fa1d3a04b4b9a7, 0xff94d784aa85811e,
    0xe3c9546bf954c48d, 0x4277d57009c1cebf, 0x7db5324026d32dbd, 0x1cf9805c800cd7ac,
    0xdc452d129f4e9434, 0xbe8d2c8190f8285f, 0x262d0cc4a563083d, 0xcb59b2131946626a,
    0x6c186ae4d3da98b5, 0xd55cc7b47a9b3446, 0x013140a69016eeb9, 0x86c058e89c698863,
    0x61851854ee6be6b4, 0xc7716ffd94e39e16, 0x99f8f1f28589f0de, 0x242ce7328a8c7b16,
    0x96b7183b6a9c2408, 0xa14dc3a0ff4e2788, 0x39c0b7916141ab60, 0xec56955c66782ece,
    0x98a2cd59dbe5a20d, 0x66bba733e5ba812f, 0xf88c566364b4a418, 0x7963784105f32704,
    0x18a920f326822723, 0x70736822032877ea, 0x14ed9fe7e9137a4f, 0x6bb201c50940beed,
    0x2e63cd388585f5eb, 0x62531176d8699f10, 0x977a90ed9a137fe4, 0x2fd6cbd446405a60,
    0x8ac12bea252e0ac9, 0x04d255051841c4cc, 0x0acfb0b7b1a987dd, 0xafc5c5bd43e73055,
    0x6669bfb3644d755d, 0x0620b12d20e3df99, 0x1e7cf705225fe532, 0x54001b06b0b3155c,
    0xcb0c548baa3c32f0, 0x097616df654f19d7, 0x271e5aee6fc34ddb, 0x2889b47c70034487,
    0xb8f3a0c14d3ceeda, 0x88ff7e590f8caf3c, 0x9106286c683ffd74, 0xcd13d33eaf201379,
    0x5b61f8e1bc267624, 0xc40c1b8aa0102011, 0x4b8cbcdc3c81443b, 0x183565ac03d6ea29,
    0x6c8140695283dad3, 0xd050c30b8c01ffd3, 0xfa5c36ac48abf805, 0x25b5be4c5ea47e7d,
    0xe1a5c753ccdbd5f2, 0x8f69c53b7800b6a6, 0x99f873b112401e03, 0xdccf747eb4d8238b,
    0xb12a471a62da39f3, 0x5f5982a0ff042e27, 0xb31462de5b995621, 0xfa371a5f34f675a6,
    0xba99cb640eea85bf, 0xebc7b0e960c74c76, 0xf4a1fb7ba2a47b70, 0x8200e645e9de10b8,
    0xbb32eeecc0bb51e2, 0xc7d9b969ecd96668, 0xbc24f7292b1c5b21, 0xbf395296d51e2255,
    0x4002439fdec43113, 0x5d333817a310daf9, 0x8c8277b82f7d06ba, 0xc026eac379dfd024,
    0xc3aa918fdccbb382, 0x4dce566096275a1a, 0x497fe0617b19832e, 0xbc4917556afb0dda,
    0x0c6aed4c49f4ea38, 0x885cc3828828095b, 0x35272628faa6952b, 0x96b9f01a8f7533fb,
    0x2fa37eeb5e9afbf0, 0x24c276b3c712d478, 0x4da33a2671d71062, 0x90efa7d632bfc409,
    0x54460213be742654, 0xbac3b56969ae868c, 0x026d914364a296c0, 0x9eeb843f0bd55d7b,
    0x173eabb4afef6e1d, 0x45ff717793c69afc, 0x863b29cbb0aaf27d, 0x0302726b9c16aa99,
    0xbd3a4949cd4c342f, 0x008dad5cb3aa0c78, 0x50d68a54f3c4de49, 0xd28ce778a2f591b3,
    0x6caf1d84f8f7ff46, 0x14a4aa51e36a0c78, 0xccb10bed68b34325, 0x99321d76f950847b,
    0xae903f8a701e16cb, 0x12f47368c16f03c4, 0x5c7274fe84d99162, 0xe6744331b91e3887,
    0xa684c9334a5abad5, 0x486001b8f455a4a2, 0xb3a40cf174fa6342, 0x5580760f8a88dba4,
    0x190761e45190f4b1, 0xfdce197fb45cdb71, 0x76ae1e35e449e29a, 0x4824605af9ec0201,
    0x205b44459f7ef4fd, 0xf9e372b5e4cc6f7d, 0x9e10678b4c4b73dc, 0xd9907ddbc8084273,
    0x24b4c9d723d1b3e6, 0x0a38445c486a84cb, 0x5b1a974f140a415e, 0x6435f87e76daf14e,
    0x4d28361467d73827, 0x366abe671560aa14, 0x973f9515ed4f37d0, 0x1658ba23f27e6c8e,
    0x9957fd1e5f91c51e, 0x58ba65ad2f853587, 0x6f0a55fe2fd7f66f, 0x99df1cfc4aed776c,
    0x06aaba9dd390889b, 0x8f3d58399bd1d162, 0xc3708cd0f80ecb69, 0x33447b8793c3cc5b,
    0xc2fe0c64503625f2, 0x92ae3d77fb8d45e5, 0xd728109c49caf4f5, 0xa7dcf1422d1de99a,
    0x9871c94e9fb07a7b, 0xab7bdbc24fc50a39, 0x4477e608475304d8, 0xdac10df27c1885aa,
    0xf53877667d0b0b02, 0x6a664c85401b7614, 0xcdc4577dd45dfc5d, 0xe0b580ad5339af42,
    0x5b923f70085af19b, 0xdb67f09bfa81f351, 0xec348f275300baa0, 0x87f6d5e743e306dc,
    0xb7abd6ae29189f36, 0xdaab3f1b8f82a421, 0xb59415cdc34fdba4, 0x3cf5b130956163c6,
    0xcbf8c2d58e4c13f2, 0x88b66d8efb75c1f0, 0xcc500ad95d067904, 0x09f7c591f84d339e,
    0x3b19838824a95c16, 0x5c031cece91a96fb, 0x5ec21ecb807b3c0b, 0x1c257352a2921b54,
    0x9ac5d4cc6c9db53d, 0x707aefc16a5f7236, 0x93602410a2898a05, 0x89b9b8dc029a3a1b,
    0x64d97616ee25b0ac, 0x47968ad97c34c60a, 0xa5fbb0fbef935709, 0x3073db4219f1f719,
    0x5ffc141ff68d9c6f, 0x19079b5d8af66ad5, 0x1f5d897b70b3ce82, 0x9670ceeef557b412,
    0x989db2c734648677, 0x1b41b5ca42bfbef2, 0x562f5a4cc3d38c1b, 0xe51dd7b4e5da5ff4,
    0xebb895a3c0d86a26, 0x5934b16e8bd15a2c, 0x2e3b119e29364259, 0x8da85d3cf75f9af2,
    0x779f76db12ce119b, 0x10f98175716b26ce, 0xd748464c6e5ec170, 0xe76681f40612087f,
    0xe288e82d7409bf89, 0xe221cd041bb9e1b0, 0x2f04d103a2ea53a3, 0x2aee8589aecdc090,
    0xd4a591cf1cdae647, 0x4017445fb378f3b5, 0xf32593a4b86e5e30, 0x5f2792effb50275f,
    0x7d3adb5e00878ceb, 0xde1d54f77f846c62, 0xdcfeb01452344b09, 0xe2962cf330bde6d7,
    0x6bd1b73d6a9d0ebc, 0xc56efa91f44880dc, 0xc8189f6853274bdf, 0xa8675c0b20f10d77,
    0x1e758ddc1414b663, 0x0617a8e31ea40928, 0x6297fd04aa2c2de4, 0xd0886427f27398f0,
    0xb85dbd5a47a4887f, 0xbd5a45fdf92b412e, 0x8e7734d325b0d539, 0x3cf8ece58420ffdd,
    0x1e8fb2ba49bfd5ac, 0x73e6f83a1209d889, 0xb63da3747f5cdf0a, 0x988b7e6666aa9291,
    0x63e9e083c096e19e, 0x1540b1db6130e79f, 0x8485c49bca6bcbfc, 0x374fe5b833ee8b3f,
    0xbe448f4f21972ab2, 0xbd601713a403b661, 0x5b64357a3793df2d, 0x0510de55beb937b9,
    0x6f3a95f96102eb29, 0xd50bbe62d8ebd72e, 0x96a9e25073108578, 0xcddbe2cec6209081,
    0x172c0c390c3ede66, 0xc6aadced75fc2848, 0x9bcf101965690f4a, 0x15c1c2f9c3ad33be,
    0xdbc0271078187477, 0xc57b3603e391b47a, 0x992780421f937550, 0x62db43aa16ba7a68,
    0x15d82db07ec2fe10, 0x4cb3e976469c681c, 0xa266ce5272e66fda, 0x1ed9de0dc3cf7bd5,
    0xec44ab222fb15081, 0xebe46db688dd7ceb, 0x696bdcee7f20c438, 0xd881a3332129c86b,
    0x0afca169f54b67c7, 0x67bc5bba498f23a5, 0xcb5ab2d4f192cb9a, 0x8e22e0458418c6da,
    0x44a92a62b4f2d797, 0xa8dc76ac9aaeae07, 0x722e54ede5d961c7, 0x01d07d8a33114528,
    0xd8e9bf09faf7cdc8, 0x3b0892d7529cc985, 0xa7fbb82a95a622e4, 0xb58e738e18dd170e,
    0x8d0e0d74d6cb9049, 0xf07348f8f9dba24a, 0x0b3ffe4f84acfbc3, 0xabbe234481d35a0c,
    0xeb7a6ef11451c672, 0x60fdbf112d5c3881, 0x209e66cc51bb77a0, 0x5824731e7f2539e6,
    0x47515572bdbfe7db, 0xed509838eda3fd00, 0x53c3bba3c5ccda95, 0x6693d15ac676fd02,
    0x1ba229644e660722, 0x104a7e0507a119eb, 0x4363208e7805b4f9, 0x57772ba4f63aadda,
    0xe24482f97caea648, 0x1a10650a11f568d3, 0x6256e663fe1b1b0e, 0x997a36a79c9e4a9b,
    0x17866c877bd93d5d, 0xa25f7d188f9e0e2d, 0x875bb8b6bb903c56, 0x432f470a4d8de47e,
    0xd4e6df913fe32ea1, 0x82dc5758af39b35b, 0x4af38e26521e93de, 0xeae1b5deb9a1b1a8,
    0x1d45839b652ccc16, 0x9a963de119d1d875, 0x9d059e6308662037, 0xab167ff3371cb6ad,
    0x03e1877316b5477e, 0x728a43fe73d640f8, 0xa0aebb177fbfa671, 0x68ea7d859093baa6,
    0xbc31ceef4a3d2f30, 0x367f0b45440f3c67, 0xf1dbf1fdee5f4757, 0x478bfd037423a8c5,
    0xed1d15ac76f13444, 0x4f4089ad75cba6fd, 0xc1ef136e0f73cd0f, 0xfe0befec1ca745a6,
    0x9f9193324cba0abc, 0x7d67aa9c8347ef46, 0x91a6b0d27708e404, 0x88fdecc41fe83d1f,
    0x318ebe5628dcc117, 0x2b9b6688f90bef71, 0xa156dcd1b449a130, 0x34e39cea6f4408c8,
    0x5435654a918e153f, 0x69b24a17b0c16843, 0x857fdc71357b21d7, 0x857d905efc44794e,
    0xc735a9bc2d8ddda2, 0xe70070496a65b400, 0xdae8bcb4bafc566c, 0x440fcc8d4440e576,
    0x7f33957d0c47e0d2, 0x75b1e2b17fa548b8, 0xc0171e69ea585838, 0xd8531772d70dce98,
    0xaa7290bd0e46c4a0, 0x14691d7c89ac32b5, 0xfc88ff6923454df1, 0x7b3b5945e93ef8d7,
    0x527e9ee97da383ff, 0xd1ff69c0a856bdd2, 0x6855183ff161b87f, 0x36444a6bd15f44c3,
    0x9964792ef96d7c42, 0xbd2526fd46057cb2, 0xe520761490ca3adc, 0xeac4269be86ff4a2,
    0x0db4c616ffdc1c3b, 0x861c9820ed76b53c, 0x6240cea4e1e8607e, 0xb5a363f699b28edc,
    0x71685d96e63521d7, 0x824bdc1cfa4e855d, 0xc1fc3433419de44d, 0x494236308317f379,
    0x294e903bc3803e13, 0x4ca426e0cf48af60, 0x74648254e2fdbdf0, 0xa796a48190f40c07,
    0x88fd7f9dc502f236, 0x70608d8c63d133da, 0x03fbaeeae3a4fa42, 0xe17ff1a9ee756d4a,
    0x11a53f2f0c14c159, 0xcbbc5e737e471e7c, 0xfa76ee964907dcdc, 0x6380b8ef94f45176,
    0x275096008e89fcb7, 0xc3c6f8296054e13f, 0x4d5c3bbe5a6d7426, 0x0a1381bd30110ed1,
    0xb7c86dbfa659c0bd, 0x2b36917624e961a9, 0x60f4937bea45da7f, 0x58b3621200296305,
    0x055ce37e21a47cfe, 0x939a43263bf0f443, 0x1582bdbdad42f6aa, 0xc8956b3e674e419f,
    0xdcc753b038d74573, 0xafe94a602b0aca31, 0x4078c8426b1eeba9, 0x498bee3ac11a0380,
    0x81682e15456856ea, 0xa78adb6e162b9380, 0xc9b63286673d2123, 0xa8f08c8d6b6197de,
    0xa3d5d5f329b92a98, 0x6a89edc65754aada, 0xfd54fcdbdeb68241, 0xff59fb3adca34b37,
    0xbadbdef7dd61aa4d, 0xc5dcb9b2a8c174ac, 0x9fc3590347bc63f4, 0xbbb3700b8bb3f966,
    0xcaa23ed2a61cc0cd, 0x72335d816bbb85e1, 0xc16f7cd92e8a58d4, 0x2face93501968c59,
    0xf5eebf18b16c96a1, 0xca81a0ac599947c1, 0xc20bd9596a3da5be, 0xe1af7e9a90ff984f,
    0xf705034accc46fc4, 0xe657f21892b6ee0e, 0x5ca4b94d390bba41, 0xf50746a08c3fcd87,
    0xfcb71694c229ef98, 0x17a35fc83e542a94, 0x7248a83aa561610f, 0xb8b3d940252b853b,
    0x868be818525e08f5, 0x5dd2a670cce122bf, 0xdd074ee6f411ee1b, 0x764216428d6e9856,
    0x14c0343efb790b35, 0xbb74e2581ae8823d, 0x6fa16cf89db93647, 0x893a30cb015245b7,
    0x468c137401262ab7, 0x8eb1d32cfa6a4573, 0xa158a6b4eefe4fae, 0x63c08f809967ac68,
    0x6b1791b0ee0b48d8, 0xebf40475a2f166ab, 0x5090e0a26dbe7766, 0xa9a54f46ff7a2a1e,
    0xd69f054b61cdbf1b, 0xaf438522186524da, 0xa7451a736b14cfe3, 0x3b567201dbe25e06,
    0x6bca17dea2358e44, 0xca89d68e06aeabd5, 0x878256e2c6c33dc8, 0x452d6efb8d2948d8,
    0x1e1887aa0f8ebdf4, 0x2b1a418a9fbcabd5, 0x795a0a29df4a34d4, 0x0862bd1c306500c6,
    0xb46eb960f7419201, 0xf7c883ce8c4808a9, 0xf64a6ea5b159f2ad, 0x2988d4d2525906bd,
    0xe9b7b41dc1bbb0f4, 0xdc06d8396659e0fd, 0x6e3c7661b2a7b374, 0xd33a1daf0f022298,
    0x7d941c128a540c91, 0x1f0b9a173c16b80e, 0x002dde8787576c63, 0x11857634d0cf4189,
    0x7ff8b7f84370aef7, 0x831e40227fbacd46, 0xaca1f4fd6e0eb57f, 0xdb05afa8e7ad2561,
    0x6c17a95c3296b424, 0x253c17f492f401bb, 0x717aed284395c42f, 0x4624bbc7c7b94962,
    0x1ff281d5dd2947da, 0x2b80a7d02d61b50c, 0x1a903f3baa386493, 0x4b32757903058ca1,
    0x2865235683d4447e, 0x5ce547c88c38466e, 0x97f2fecbd984d343, 0x1770965541f5f287,
    0x1701c6ed5f27ce23, 0x0707999afc482995, 0x737c95622e6483fa, 0x6748acbc2e05caaf,
    0x422964e9724c033b, 0xd38b3a25c714be8d, 0x7d444a909316cc58, 0x8905d9805c819945,
    0xbebdc5b09d9d5b8f, 0x39cbfbd95e664e39, 0x6331c6d479f484bf, 0x5f006fc3ad70fc0d,
    0x1f15aa34a1140703, 0x188e59113d7c3544, 0x78f12393bfb4ac54, 0xb1a4c42771d454ec,
    0x4e31d59a59963220, 0x9adeb8ce28732634, 0x92658610b5b95c71, 0x6deb2d42c789d64b,
    0x04128f0cd4274359, 0x52ac0d9999736866, 0xddcb5d18576d77b6, 0x00faa684ecba752d,
    0xbd6685b915b56294, 0xa3792a26eeef2ab5, 0x001906e1767d40c3, 0x507b46b3d757fc04,
    0xd2cafdeb3abb3a13, 0x67d22a40d098f30d, 0x742acd895afd87b4, 0x7865443f489c37f8,
    0xa2e834c5893a39ea, 0xab1fbe8284f2b44b, 0xf5c8cab2accbc32e, 0xb7d8eb1a41901d65,
    0x72134ecf06ed82bf, 0x1c1caef1ebdcefbc, 0x4e70f21608c061ab, 0x4f810320abeb9403,
    0x9d0acd3b9e8c682f, 0x66769145f5f5880a, 0x22ac268e9666e4a8, 0x4c514f1b229dcaa2,
    0x0dd40dc8cb8f9a2d, 0x485b71a8ef64452a, 0x038b352d9bad30f4, 0x4fa1508419e0eaa4,
    0xa3781eb01b49d867, 0x3cb91648e428e975, 0x87ae44f332e923a7, 0xe73a9b91f3aa4db2,
    0xfec507705e4ae6e5, 0x471c4ab3ed3d82a5, 0xbbf73c790d94f79d, 0x626e33b8d04b4331,
    0xcadd0cccfdffbbe1, 0x64d325d1c5371682, 0x85839d6effbd7dc6, 0xf06ad7ae9717877e,
    0xc1d64ba40f335e36, 0x01886f0928403002, 0x0347045b5bf1827f, 0x2767f0b153d27b7f,
    0xf86c6a11d0c18e95, 0x1082276bf3a27251, 0xf39cc0605cedc834, 0x9e3779b97f4a7c15,
];

#[cfg(test)]
mod tests {
    use num_bigint::{BigInt, BigUint};

    use super::*;
    use crate::arith::limbs::{LIMB_BITS, power_of_two};
    use crate::sequences::fibonacci;

    fn by_square_root(count: usize) -> BigUint {
        let one = power_of_two(count as u64 * LIMB_BITS);
        ((&one * &one * 5_u8).sqrt() - one) >> 1
    }

    #[test]
    fn the_table_is_a_fibonacci_ratio_and_the_floor_of_the_true_value() {
        let (numerator, denominator) = fibonacci::pair(26_001);
        let ratio = (numerator << (BUILT_IN.len() as u64 * LIMB_BITS)) / denominator;
        assert!(limbs::to_big(&BUILT_IN) == ratio);
        assert!(ratio == by_square_root(BUILT_IN.len()));
    }

    #[test]
    fn newton_steps_stay_within_their_bound() {
        for count in [3, 4, 5, 200, 1087, 1088, 3001] {
            let limbs = InversePhi.extend(&[top_limb(1), top_limb(0)], count);
            let error = BigInt::from(limbs::to_big(&limbs)) - BigInt::from(by_square_root(count));
            assert!(*error.magnitude() <= 2_u8.into(), "{count} limbs");
        }
    }
}
