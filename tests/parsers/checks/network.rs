//! Network files. What is accepted runs without overflow, and reads back as it is written.

use torre_cpu::Baseline;
use torre_nnue::{MOST_ACTIVE, Network};

use super::accepted;

/// A network file. It gets a fresh checksum, behind which no damage would otherwise get.
pub fn network(input: &[u8]) -> bool {
    let contents = &input[..input.len().saturating_sub(size_of::<u32>())];
    let sealed = [contents, &crc32fast::hash(contents).to_le_bytes()].concat();
    assert!(input == sealed || accepted(Network::from_bytes(input)).is_none());
    let Some(network) = accepted(Network::from_bytes(&sealed)) else { return false };
    assert_eq!(Network::from_bytes(&network.to_bytes()).ok().as_ref(), Some(&network));
    let layer = network.input_layer();
    let mut sums = layer.bias().to_vec();
    for input in 0..layer.inputs() as u16 {
        layer.update_many(Baseline, layer.bias(), &mut sums, &[input; MOST_ACTIVE], &[]);
        for head in 0..network.shape().heads {
            assert!(network.output(Baseline, &sums, &sums, head).abs() < 1 << 28);
        }
    }
    true
}
