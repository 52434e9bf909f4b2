//! CRC-32 without carry-less multiplication, which WASM lacks: there, a table takes a third as long as inflating.
//!
//! x^300 + x^155 + x^117 + x^89 + 1 is a multiple of the CRC's polynomial, and so is its 128th power.
//! A 16-byte word can therefore be cleared by XORing it into four later ones, and only the last 300 words
//! need the table. The method is known as Chorba.

use wide::u8x16;

const KEPT_WORDS: usize = 300;
const RING_WORDS: usize = 512;

/// Continues `checksum` over `bytes`.
pub(super) fn crc32(checksum: u32, bytes: &[u8]) -> u32 {
    let (words, rest) = bytes.as_chunks::<16>();
    if words.len() <= 2 * KEPT_WORDS {
        return by_table(checksum, bytes);
    }
    let cleared = words.len() - KEPT_WORDS;
    let mut ring = [u8x16::splat(0); RING_WORDS];

    ring[0] = u8x16::from_array(words[0]) ^ u8x16::from_array(u128::from(!checksum).to_le_bytes());
    for (at, word) in words[..cleared].iter().enumerate().skip(1) {
        ring[at % RING_WORDS] = carried(&ring, at, word);
    }
    let mut kept = [[0; 16]; KEPT_WORDS];
    for (at, word) in (cleared..).zip(&mut kept) {
        *word = carried(&ring, at, &words[at]).to_array();
        ring[at % RING_WORDS] = u8x16::splat(0);
    }
    by_table(by_table(u32::MAX, kept.as_flattened()), rest)
}

/// The word at `at`, with what earlier ones carried into it.
#[inline(always)]
fn carried(ring: &[u8x16; RING_WORDS], at: usize, word: &[u8; 16]) -> u8x16 {
    let back = |distance: usize| ring[at.wrapping_sub(distance) % RING_WORDS];
    u8x16::from_array(*word) ^ back(300 - 155) ^ back(300 - 117) ^ back(300 - 89) ^ back(300)
}

fn by_table(checksum: u32, bytes: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(checksum);
    hasher.update(bytes);
    hasher.finalize()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_equals_the_table_at_any_length_and_start() {
        let bytes: Vec<u8> = (0..70_000_u32).map(|at| (at.wrapping_mul(2_654_435_761) >> 13) as u8).collect();
        for length in (0..bytes.len()).step_by(997).chain(9590..9640) {
            let start = crc32fast::hash(&bytes[length..]);
            assert_eq!(crc32(start, &bytes[..length]), by_table(start, &bytes[..length]), "{length}");
        }
    }
}
