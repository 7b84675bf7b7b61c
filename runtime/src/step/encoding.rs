//! Lays a step out as its opcode and then its operands, little-endian and unaligned.

/// The bytes at a step's address. No step is longer, and a program is padded so that its last step
/// has a whole window: one bounds check then covers every operand.
pub type Window = [u8; WINDOW];

/// The size of a [`Window`].
pub const WINDOW: usize = 16;

/// The lowest opcode. A byte below it is a literal.
pub const FIRST_OPCODE: u8 = 0x80;

/// An integer that can be an operand.
pub(super) trait Operand: Sized {
    /// Reads the operand at `offset`, and moves past it.
    fn read(window: &Window, offset: &mut usize) -> Self;
}

macro_rules! operands {
    ($($integer:ty),*) => {$(
        impl Operand for $integer {
            #[inline(always)]
            fn read(window: &Window, offset: &mut usize) -> Self {
                let bytes = window.get(*offset..).and_then(<[u8]>::first_chunk);
                *offset = offset.wrapping_add(size_of::<Self>());
                bytes.map_or(0, |bytes| Self::from_le_bytes(*bytes))
            }
        }
    )*};
}
operands!(u8, u16, u32);

/// Defines each step's operands once, for the generator that writes them and the machine that
/// reads them. Opcodes follow the order of the list.
macro_rules! steps {
    ($(
        $(#[$documentation:meta])*
        $name:ident { $($operand:ident: $type:ty),* }
    )*) => {
        /// What a step does.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "trace", derive(defmt::Format))]
        #[repr(u8)]
        pub enum Opcode {
            $(#[doc = concat!("[`", stringify!($name), "`]")] $name,)*
        }

        impl Opcode {
            /// The opcode that a byte stands for.
            #[inline(always)]
            pub const fn decode(byte: u8) -> Option<Self> {
                match byte {
                    $($name::BYTE => Some(Self::$name),)*
                    _ => None,
                }
            }

            /// The size of the opcode and its operands.
            pub fn size(self) -> usize {
                match self {
                    $(Self::$name => $name::SIZE,)*
                }
            }
        }

        /// Any step.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Step {
            $(#[doc = concat!("[`", stringify!($name), "`]")] $name($name),)*
        }

        impl Step {
            /// The step at the start of the window, if there is one.
            pub fn decode(window: &Window) -> Option<Self> {
                Some(match Opcode::decode(window[0])? {
                    $(Opcode::$name => Self::$name($name::read(window)),)*
                })
            }

            /// What the step does.
            pub fn opcode(&self) -> Opcode {
                match self {
                    $(Self::$name(_) => Opcode::$name,)*
                }
            }

            /// Writes the opcode and the operands.
            pub fn encode(&self, output: &mut impl Extend<u8>) {
                match *self {
                    $(Self::$name($name { $($operand),* }) => {
                        output.extend([$name::BYTE]);
                        $(output.extend($operand.to_le_bytes());)*
                    })*
                }
            }
        }

        $(
            $(#[$documentation])*
            #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
            #[allow(missing_docs, reason = "each step's text explains its operands")]
            pub struct $name { $(pub $operand: $type),* }

            impl $name {
                /// Its first byte.
                pub const BYTE: u8 = FIRST_OPCODE + Opcode::$name as u8;
                /// The size of the opcode and the operands.
                pub const SIZE: usize = 1 $(+ size_of::<$type>())*;

                /// Its operands, from the window at its address.
                #[inline(always)]
                #[allow(unused_mut, unused_variables, reason = "some steps have no operands")]
                pub fn read(window: &Window) -> Self {
                    const { assert!(Self::SIZE <= WINDOW) };
                    let mut offset = 1;
                    Self { $($operand: Operand::read(window, &mut offset)),* }
                }
            }

            impl From<$name> for Step {
                fn from(step: $name) -> Self {
                    Self::$name(step)
                }
            }
        )*
    };
}
pub(super) use steps;

/// A `match` on the `first` byte of the step in a window, with arms for only those opcodes that are
/// `used`. A pattern in parentheses takes the step's operands.
///
/// The opcodes in brackets share a block, which gets their byte as a constant, if they are `listed`.
/// Given a block for `literals`, a [large](super::Opcodes::is_large) program gets an arm for
/// [every byte](super::bytes). In a small one, that block also gets the opcodes that have no arm.
macro_rules! dispatch {
    ($first:expr, $window:expr, $used:expr, {
        $($name:ident $(($step:pat))? $(if $guard:expr)? => $action:expr,)*
    } [$($alike:ident)*] $byte:pat if $listed:expr => $shared:block; $($others:pat => $otherwise:expr,)*) => {
        match $first {
            $($name::BYTE if const { $used.has(Opcode::$name) } $(&& $guard)? => {
                $(let $step = $name::read($window);)?
                $action
            })*
            $($alike::BYTE if const { $listed && $used.has(Opcode::$alike) } => {
                let $byte = $alike::BYTE;
                $shared
            })*
            $($others => $otherwise,)*
        }
    };
    ($first:expr, $window:expr, $used:expr, $arms:tt else $otherwise:expr) => {
        dispatch!($first, $window, $used, $arms [] _ if true => {}; _ => $otherwise,)
    };
    ($first:expr, $window:expr, $used:expr, $arms:tt $alike:tt $byte:pat if $listed:expr => $shared:block literals => $literal:expr, else $unknown:expr) => {
        if const { $used.is_large() } {
            dispatch!($first, $window, $used, $arms $alike $byte if $listed => $shared;
                crate::step::bytes::below_letters!() => $literal,
                crate::step::bytes::other_literals!() => $literal,
                crate::step::bytes::opcodes!() => $unknown,
            )
        } else {
            dispatch!($first, $window, $used, $arms $alike $byte if $listed => $shared; _ => $literal,)
        }
    };
}
pub(crate) use dispatch;
