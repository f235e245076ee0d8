//! What a contestant would write in Rust for three of the example games.
//!
//!     hand_written subtract-a-square|grundys-game|chomp N
//!
//! It prints what grundy also finds: the Grundy value of a heap, or the plies of Chomp on N x N.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

/// Bottom-up over an array. `mark` stamps the value of each move of a heap.
fn grundy_value(top: usize, mark: impl Fn(usize, &[u16], &mut [u32])) -> u32 {
    let mut values = vec![0u16; top + 1];
    let mut seen = vec![u32::MAX; 1 << 16];
    for n in 0..=top {
        mark(n, &values, &mut seen);
        values[n] = seen.iter().position(|&stamp| stamp != n as u32).unwrap() as u16;
    }
    values[top].into()
}

#[derive(Default)]
struct QuickHasher(u64);

impl Hasher for QuickHasher {
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.0 = (self.0 ^ u64::from_le_bytes(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26);
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

type Rows = [u8; 16];

/// The plies of best play, which are even when the player to move wins: the loser eats the poison.
fn chomp(rows: Rows, memo: &mut HashMap<Rows, u32, BuildHasherDefault<QuickHasher>>) -> u32 {
    if let Some(&plies) = memo.get(&rows) {
        return plies;
    }
    let (mut quickest_win, mut slowest_loss) = (None::<u32>, 1);
    for r in 0..rows.len() {
        for c in u8::from(r == 0)..rows[r] {
            let mut after = rows;
            after[r..].iter_mut().for_each(|row| *row = c.min(*row));
            match chomp(after, memo) + 1 {
                plies if plies % 2 == 0 => quickest_win = Some(quickest_win.map_or(plies, |best| best.min(plies))),
                plies => slowest_loss = slowest_loss.max(plies),
            }
        }
    }
    let plies = quickest_win.unwrap_or(slowest_loss);
    memo.insert(rows, plies);
    plies
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let size: usize = arguments[2].parse().unwrap();
    let answer = match arguments[1].as_str() {
        "subtract-a-square" => grundy_value(size, |n, values, seen| {
            for root in 1..=n.isqrt() {
                seen[usize::from(values[n - root * root])] = n as u32;
            }
        }),
        "grundys-game" => grundy_value(size, |n, values, seen| {
            for small in 1..n.div_ceil(2) {
                seen[usize::from(values[small] ^ values[n - small])] = n as u32;
            }
        }),
        _ => chomp(std::array::from_fn(|r| if r < size { size as u8 } else { 0 }), &mut HashMap::default()),
    };
    println!("{answer}");
}
