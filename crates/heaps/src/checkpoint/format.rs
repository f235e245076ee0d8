//! The bytes of a checkpoint, as docs/heap-games.md describes them.

use std::io::{self, Read, Write};

use crc32fast::Hasher;
use grundy_model::{Budget, Error, Storage};

use crate::store::Store;

pub(super) const VERSION: u32 = 1;
const MAGIC: &[u8; 16] = b"grundy heaps\r\n\x1a\n";
/// The magic, the version, the width, the count of values and the length of the game's name.
const HEADER_BYTES: u64 = 16 + 4 + 4 + 8 + 4;
const CHECKSUM_BYTES: u64 = 4;
const CHUNK_BYTES: usize = 1 << 18;

pub(super) enum Fault {
    Foreign,
    Version(u32),
    Damaged(&'static str),
    OtherGame(String),
    Unreadable(io::Error),
    Limit(Error),
}

impl From<io::Error> for Fault {
    fn from(cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::UnexpectedEof => Self::Damaged("it is cut short"),
            _ => Self::Unreadable(cause),
        }
    }
}

/// Between the machine's byte order and the file's, either way.
fn reorder(bytes: &mut [u8], width: usize) {
    if cfg!(target_endian = "big") {
        bytes.chunks_exact_mut(width).for_each(<[u8]>::reverse);
    }
}

pub(super) fn write(mut out: impl Write, game: &str, values: &Store) -> io::Result<()> {
    let header = [
        MAGIC.as_slice(),
        &VERSION.to_le_bytes(),
        &(values.width() as u32).to_le_bytes(),
        &(values.len() as u64).to_le_bytes(),
        &(game.len() as u32).to_le_bytes(),
        game.as_bytes(),
    ]
    .concat();
    out.write_all(&header)?;
    out.write_all(&crc32fast::hash(&header).to_le_bytes())?;
    let (mut checksum, mut buffer) = (Hasher::new(), Vec::new());
    for chunk in values.bytes(0..values.len()).chunks(CHUNK_BYTES) {
        chunk.clone_into(&mut buffer);
        reorder(&mut buffer, values.width());
        checksum.update(&buffer);
        out.write_all(&buffer)?;
    }
    out.write_all(&checksum.finalize().to_le_bytes())
}

/// A file with the checksum of what has been read since the last one.
struct Checked<'a>(&'a mut dyn Read, Hasher);

impl Checked<'_> {
    fn fill(&mut self, bytes: &mut [u8]) -> io::Result<()> {
        self.0.read_exact(bytes)?;
        self.1.update(bytes);
        Ok(())
    }

    fn next<const N: usize>(&mut self) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        self.fill(&mut bytes).map(|()| bytes)
    }

    fn verify(&mut self, sign: &'static str) -> Result<(), Fault> {
        let mut stored = [0; CHECKSUM_BYTES as usize];
        self.0.read_exact(&mut stored)?;
        let is_sound = std::mem::take(&mut self.1).finalize() == u32::from_le_bytes(stored);
        if is_sound { Ok(()) } else { Err(Fault::Damaged(sign)) }
    }
}

/// `None` for an empty file.
pub(super) fn read(storage: &mut dyn Storage, game: &str, budget: &Budget) -> Result<Option<Store>, Fault> {
    let (size, bytes) = storage.contents()?;
    let mut input = Checked(bytes, Hasher::new());
    if size == 0 {
        return Ok(None);
    }
    let magic = &mut [0; MAGIC.len()][..size.min(MAGIC.len() as u64) as usize];
    input.fill(magic)?;
    if !MAGIC.starts_with(magic) {
        return Err(Fault::Foreign);
    }
    match u32::from_le_bytes(input.next()?) {
        VERSION => {}
        other => return Err(Fault::Version(other)),
    }
    let width = u32::from_le_bytes(input.next()?) as usize;
    let count = u64::from_le_bytes(input.next()?);
    let name_bytes = u64::from(u32::from_le_bytes(input.next()?));
    let value_bytes = size.checked_sub(HEADER_BYTES + name_bytes + 2 * CHECKSUM_BYTES);
    if !matches!(width, 1 | 2 | 4) || value_bytes.map(u128::from) != Some(u128::from(count) * width as u128) {
        return Err(Fault::Damaged("its length is not what its header says"));
    }
    let mut name = vec![0; name_bytes as usize];
    input.fill(&mut name)?;
    input.verify("the checksum of its header is wrong")?;
    if name != game.as_bytes() {
        return Err(Fault::OtherGame(String::from_utf8_lossy(&name).into_owned()));
    }

    let (mut values, count) = (Store::new(width), usize::try_from(count).unwrap_or(usize::MAX));
    values.make_room(count, budget).map_err(Fault::Limit)?;
    let (bytes, len) = values.fill::<u8>();
    for chunk in bytes[..count * width].chunks_mut(CHUNK_BYTES) {
        budget.check().map_err(Fault::Limit)?;
        input.fill(chunk)?;
        reorder(chunk, width);
    }
    input.verify("the checksum of its values is wrong")?;
    *len = count;
    Ok(Some(values))
}
