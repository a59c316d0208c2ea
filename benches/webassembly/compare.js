// Times ⌊nφ⌋ in a WebAssembly build against (n + isqrt(5n²))/2 on JavaScript's BigInt.
// Usage: node compare.js FILE.wasm

const fs = require("fs");

// Newton's method, with the precision doubling at each level. `bits` bounds the length of n.
function nearRoot(n, bits) {
    if (bits <= 52n) return BigInt(Math.floor(Math.sqrt(Number(n))));
    const shift = bits / 4n - 2n;
    const rough = nearRoot(n >> (2n * shift), bits - 2n * shift);
    return (rough << (shift - 1n)) + (n >> (shift + 1n)) / rough;
}

function formula(n, bits) {
    const square = 5n * n * n;
    let root = nearRoot(square, 2n * bits + 3n);
    while (root * root > square) root -= 1n;
    return (n + root) >> 1n;
}

function random(digits) {
    let state = 1;
    const nibble = () => ((state = (state * 48271) % 2147483647) % 16).toString(16);
    return BigInt("0xf" + Array.from({ length: Math.round(digits / Math.log10(16)) - 1 }, nibble).join(""));
}

function push(wasm, number) {
    const text = number.toString(16);
    for (let end = text.length; end > 0; end -= 8) wasm.push(parseInt(text.slice(Math.max(end - 8, 0), end), 16));
}

// The contenders take turns, and each one's fastest sample counts.
function race(contenders) {
    const best = contenders.map(() => Infinity);
    for (let round = 0; round < 9; round++) {
        contenders.forEach((call, index) => {
            const start = performance.now();
            let calls = 0;
            do {
                call();
                calls++;
            } while (performance.now() - start < 25);
            best[index] = Math.min(best[index], (performance.now() - start) / calls);
        });
    }
    return best;
}

WebAssembly.instantiate(fs.readFileSync(process.argv[2])).then(({ instance: { exports: wasm } }) => {
    console.log("| digits | formula on BigInt, ms | impartial, ms | speed-up |\n| --- | --- | --- | --- |");
    for (const exponent of [3, 4, 5, 6]) {
        const n = random(10 ** exponent);
        const bits = BigInt(4 * n.toString(16).length);
        push(wasm, n);
        wasm.finish_input();
        wasm.floor_mul_phi();
        push(wasm, formula(n, bits));
        if (!wasm.output_matches()) throw new Error(`the answers differ at 10^${exponent} digits`);
        const [peer, ours] = race([() => formula(n, bits), wasm.floor_mul_phi]);
        const figures = [peer, ours, peer / ours].map((figure) => figure.toPrecision(3));
        console.log(`| 10^${exponent} | ${figures.join(" | ")} |`);
    }
});
