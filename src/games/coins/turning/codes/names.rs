//! The games that have names in *Winning Ways*.

const NAMES: [(&str, &str); 16] = [
    ("Twins", "2"),
    ("Triplets", "3"),
    ("Turning Turtles", "1-2"),
    ("Mock Turtles", "1-3"),
    ("Moebius", "1-5"),
    ("Mogul", "1-7"),
    ("Moidores", "1-9"),
    ("Motley", "1+"),
    ("Ruler", "1+C"),
    ("Turnips", "3E"),
    ("Grunt", "4FS"),
    ("Sym", "1+S"),
    ("Sympler", "1+FS"),
    ("Mock Turtle Fives", "1-3C(5)"),
    ("Triplet Fives", "3C(5)"),
    ("Ruler Fives", "1-5C"),
];

/// Returns the code of the game with this name, in any letter case and with any spaces or hyphens.
pub(crate) fn code_of(name: &str) -> Option<&'static str> {
    let letters = |text: &str| {
        let is_mark = |mark: char| mark.is_whitespace() || "-_".contains(mark);
        text.to_lowercase().replace(is_mark, "").replace('ö', "oe")
    };
    let wanted = letters(name);
    NAMES.iter().find(|(name, _)| letters(name) == wanted).map(|&(_, code)| code)
}

pub(crate) fn all() -> String {
    NAMES.map(|(name, _)| name).join(", ")
}
