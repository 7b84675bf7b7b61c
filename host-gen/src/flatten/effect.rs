//! Steps that look at no input.

use crate::grammar::{Checksum, Count, Reading, Scalar, Scale};
use gramlet::Checksum as Sum;
use gramlet::step::{self, LATEST_MARK, Slot, Step, value_form};
use gramlet::value::length_width;

/// A step that writes or tests values.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Effect {
    /// The step, less the address of its limits.
    pub step: Step,
    /// The limits that it refers to.
    pub limits: Option<[i128; 2]>,
    /// What its error says was expected. A step that cannot fail has nothing here.
    pub expects: Vec<String>,
    /// Whether what it tests is a part of a header.
    pub is_in_header: bool,
}

impl<S: Into<Step>> From<S> for Effect {
    fn from(step: S) -> Self {
        Self { step: step.into(), limits: None, expects: Vec::new(), is_in_header: false }
    }
}

impl Effect {
    /// A step that can fail.
    pub fn test(step: impl Into<Step>, expects: &[String]) -> Self {
        Self { expects: expects.to_vec(), ..step.into().into() }
    }

    /// Whether it can fail.
    pub fn is_test(&self) -> bool {
        !self.expects.is_empty()
    }

    /// Whether it has no use for the latest mark.
    pub fn ignores_mark(&self) -> bool {
        !self.is_test() && !matches!(self.step, Step::SaveMark(_) | Step::Event(_))
    }

    /// Whether it does the same whatever the current byte is, and cannot fail.
    pub fn ignores_input(&self) -> bool {
        use step::Opcode::*;
        matches!(
            self.step.opcode(),
            Set | OpenXor | OpenSum | OpenFletcher | Close | OpenCrc | CloseCrc
        )
    }

    /// Whether it can run after the last byte of its token is taken. An error would then come a byte
    /// late, which is of no account when the input nests too deeply.
    pub fn can_wait(&self) -> bool {
        !self.is_test() || matches!(self.step, Step::Push(_))
    }

    /// Tells the listener of a shift, with the token's value in a slot, or of a reduction.
    pub fn event(number: u16, slot: Slot) -> Self {
        step::Event { target: 0, number, slot, early: 0 }.into()
    }

    /// Starts a checksum.
    pub fn open(checksum: Checksum) -> Self {
        match checksum {
            Checksum::Sum(Sum::Xor8) => step::OpenXor {}.into(),
            Checksum::Sum(Sum::Sum8) => step::OpenSum {}.into(),
            Checksum::Sum(Sum::Fletcher8) => step::OpenFletcher {}.into(),
            Checksum::Crc(crc) => step::OpenCrc {
                polynomial: crc.in_register(crc.polynomial),
                initial: crc.in_register(crc.initial),
                reflected: crc.is_reflected.into(),
            }
            .into(),
        }
    }

    /// Writes a checksum of the bytes so far.
    pub fn close(checksum: Checksum, slot: Slot) -> Self {
        match checksum {
            Checksum::Sum(sum) => step::Close { checksum: sum as u8, slot }.into(),
            Checksum::Crc(crc) => {
                step::CloseCrc { slot, shift: crc.final_shift(), flip: crc.flip }.into()
            }
        }
    }

    /// Whether it starts a CRC.
    pub fn opens_crc(&self) -> bool {
        matches!(self.step, Step::OpenCrc(_))
    }

    /// Writes these bytes.
    pub fn set(slot: Slot, bytes: &[u8]) -> Vec<Self> {
        let set = |(offset, &value)| step::Set { slot: slot.wrapping_add(offset), value }.into();
        (0..).zip(bytes).map(set).collect()
    }

    /// Empties a buffer of `max` bytes.
    pub fn empty_buffer(slot: Slot, max: u16) -> Vec<Self> {
        Self::set(slot, &[0; 2][..length_width(max)])
    }

    /// Copies bytes.
    pub fn copy(from: Slot, to: Slot, length: usize) -> Self {
        step::Move { from, to, length: length as u16 }.into()
    }

    /// Works a count out, from the number at `source` unless it is constant.
    pub fn count(count: &Count, source: Option<Slot>, slot: Slot) -> Vec<Self> {
        let copy = source.map(|source| Self::copy(source, slot, size_of::<u32>()));
        match *count {
            Count::Constant(count) => Self::set(slot, &count.to_le_bytes()),
            Count::Capture(_, _, Scale::IDENTITY) | Count::Rest => Vec::from_iter(copy),
            Count::Capture(_, _, Scale { factor, addend }) => {
                let scale = step::Scale { count: slot, factor, addend: addend.cast_unsigned() };
                copy.into_iter().chain([scale.into()]).collect()
            }
        }
    }

    /// Fails if the arithmetic on a count has left four bytes.
    pub fn count_test(count: &Count, slot: Slot) -> Option<Self> {
        let Count::Capture(_, name, scale) = count else { return None };
        let (factor, addend, largest) =
            (i128::from(scale.factor), i128::from(scale.addend), i128::from(u32::MAX) - 1);
        let (least, most) = ((factor - 1 - addend.min(0)) / factor, (largest - addend) / factor);
        let expected = match addend {
            ..0 => format!("`{name}` to be at least {least}"),
            0.. => format!("`{name}` to be at most {most}"),
        };
        let (width, form) = (size_of::<u32>() as u8, value_form::UNSIGNED);
        let check = step::Check { slot, width, form, limits: 0, blame: LATEST_MARK };
        (*scale != Scale::IDENTITY)
            .then(|| Self { limits: Some([0, largest]), ..Self::test(check, &[expected]) })
    }

    /// Tests a value, which is `stored` in one form, against the limits of `wanted`. There is no
    /// test if every value passes.
    pub(super) fn limit(
        wanted: &Reading,
        stored: &Reading,
        slot: Slot,
        blame: Slot,
        expects: &[String],
    ) -> Option<Self> {
        let check = |scalar: Scalar, form, limits| Self {
            limits: Some(limits),
            ..Self::test(
                step::Check { slot, width: scalar.width(), form, limits: 0, blame },
                expects,
            )
        };
        match (wanted, stored) {
            (Reading::Integer(_, range), Reading::Integer(scalar, possible))
                if range != possible =>
            {
                let form =
                    if scalar.is_signed() { value_form::SIGNED } else { value_form::UNSIGNED };
                Some(check(*scalar, form, [*range.start(), *range.end()]))
            }
            (Reading::Float(scalar, Some(range)), _) => {
                let limits =
                    [*range.start(), *range.end()].map(|limit| float_order(limit, *scalar));
                Some(check(*scalar, value_form::FLOAT, limits))
            }
            (
                Reading::Text(Some(max)) | Reading::Bytes(Some(max)),
                Reading::Text(Some(room)) | Reading::Bytes(Some(room)),
            ) => Some(Self::test(step::Fits { slot, room: *room, max: *max, blame }, expects)),
            _ => None,
        }
    }
}

/// A float's sign and magnitude as one integer, which orders floats as their values do.
fn float_order(value: f64, scalar: Scalar) -> i128 {
    let magnitude = match scalar {
        Scalar::F32 => (value.abs() as f32).min(f32::MAX).to_bits().into(),
        _ => i128::from(value.abs().to_bits()),
    };
    if value < 0.0 { -magnitude } else { magnitude }
}
