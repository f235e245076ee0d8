//! The hash behind every checksum. `bench/peers` includes this file too.

/// A signature of the values and their order, the same on every machine: 32-bit FNV-1a.
pub fn checksum(values: impl IntoIterator<Item = u64>) -> String {
    let bytes = values.into_iter().flat_map(u64::to_le_bytes);
    let hash = bytes.fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    format!("{hash:08x}")
}
