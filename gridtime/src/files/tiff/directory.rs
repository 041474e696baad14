//! The tags of a TIFF's images, one image at a time.

use std::io::{self, BufReader, Seek};

use gridtime_nostd::Size;
use tiff::decoder::ifd::Value;
use tiff::decoder::{Decoder, IfdDecoder};
use tiff::tags::{ByteOrder, Tag, ValueBuffer};
use tiff::{Directory, TiffError, TiffResult, TiffUnsupportedError};

use super::{damaged, unsupported};
use crate::error::{Error, Result};
use crate::files::source::{Input, Source};

/// The bits that say what kind of image a directory holds.
const REDUCED: u64 = 1;
pub(super) const MASK: u64 = 4;

pub(super) const GDAL_METADATA: Tag = Tag::Unknown(42112);

/// What a later image is to the first.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Mask,
    Overview,
    Page,
}

pub(super) struct Image<'a> {
    decoder: Decoder<BufReader<&'a mut dyn Input>>,
    directory: Directory,
    pub(super) file_len: u64,
}

impl<'a> Image<'a> {
    pub(super) fn first(source: &'a mut Source) -> Result<Self> {
        let file_len = source.len;
        source.rewind()?;
        let mut decoder =
            Decoder::new(BufReader::new(source as &mut dyn Input)).map_err(explained)?;
        let pointer = decoder.ifd_pointer().ok_or_else(|| damaged("it has no image"))?;
        let directory = decoder.read_directory(pointer).map_err(explained)?;
        Ok(Self { decoder, directory, file_len })
    }

    /// Moves on to the next image, if there is one.
    pub(super) fn advance(&mut self, first: Size) -> Result<Option<Role>> {
        let Some(pointer) = self.directory.next() else { return Ok(None) };
        self.directory = self.decoder.read_directory(pointer).map_err(explained)?;
        let kind = self.number(Tag::NewSubfileType)?.unwrap_or(0) & (REDUCED | MASK);
        Ok(Some(match kind {
            MASK if self.size()? == first => Role::Mask,
            0 => Role::Page,
            _ => Role::Overview,
        }))
    }

    pub(super) fn size(&mut self) -> Result<Size> {
        Ok(Size::new(self.length(Tag::ImageLength)?, self.length(Tag::ImageWidth)?))
    }

    pub(super) fn is_big_endian(&self) -> bool {
        self.decoder.byte_order() == ByteOrder::BigEndian
    }

    pub(super) fn has(&self, tag: Tag) -> bool {
        self.directory.contains(tag)
    }

    /// A count of cells, which must be there and must not be zero.
    pub(super) fn length(&mut self, tag: Tag) -> Result<usize> {
        let length = self.number(tag)?.and_then(|length| u32::try_from(length).ok());
        length
            .filter(|&length| length > 0)
            .map(|length| length as usize)
            .ok_or_else(|| bad_tag(tag))
    }

    /// A tag's first number.
    pub(super) fn number(&mut self, tag: Tag) -> Result<Option<u64>> {
        Ok(self.numbers(tag)?.first().copied())
    }

    pub(super) fn numbers(&mut self, tag: Tag) -> Result<Vec<u64>> {
        self.read(tag, |tags| tags.find_tag_unsigned_vec(tag))
    }

    pub(super) fn floats(&mut self, tag: Tag) -> Result<Vec<f64>> {
        self.read(tag, |tags| tags.find_tag(tag)?.map(Value::into_f64_vec).transpose())
    }

    /// A text's bytes, which other tags may index.
    pub(super) fn bytes(&mut self, tag: Tag) -> Result<Vec<u8>> {
        let mut buffer = ValueBuffer::empty(tiff::tags::Type::BYTE);
        self.read(tag, |tags| {
            Ok(tags.find_tag_buf(tag, &mut buffer)?.map(|_| buffer.as_bytes().to_vec()))
        })
    }

    pub(super) fn text(&mut self, tag: Tag) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.bytes(tag)?).trim_matches(['\0', ' ']).into())
    }

    /// Empty if the tag is not there.
    fn read<T>(
        &mut self,
        tag: Tag,
        read: impl FnOnce(&mut IfdDecoder) -> TiffResult<Option<Vec<T>>>,
    ) -> Result<Vec<T>> {
        if self.directory.get(tag).is_some_and(|entry| entry.count() > self.file_len) {
            return Err(bad_tag(tag));
        }
        let values = read(&mut self.decoder.read_directory_tags(&self.directory));
        values.map(Option::unwrap_or_default).map_err(|_| bad_tag(tag))
    }
}

pub(super) fn bad_tag(tag: Tag) -> Error {
    damaged(format_args!("its tag {} is missing or makes no sense", tag.to_u16()))
}

/// The crate's own messages show Rust values.
fn explained(error: TiffError) -> Error {
    match error {
        TiffError::IoError(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            damaged("it ends before its tags do")
        }
        TiffError::UnsupportedError(TiffUnsupportedError::UnknownInterpretation) => unsupported(
            "the TIFF does not say whether it is grey, or has an unknown color model",
            "-b 1 -co PHOTOMETRIC=MINISBLACK",
        ),
        TiffError::UnsupportedError(_) => {
            unsupported("the TIFF's bands are not all of one type", "-b 1")
        }
        _ => damaged("its tags make no sense"),
    }
}
