//! The operators of lanes, for a tuple struct whose fields have them.

/// `operators!([GENERICS] TYPE, NUMBER, [FIELDS], ADD SUB MUL)`, where the last three are the fields' wrapping
/// methods.
macro_rules! operators {
    ($generics:tt $type:ty, $number:ty, $fields:tt, $add:ident $sub:ident $mul:ident) => {
        operators!(@binary $generics $type, $number, $fields, Add add $add);
        operators!(@binary $generics $type, $number, $fields, Sub sub $sub);
        operators!(@binary $generics $type, $number, $fields, Mul mul $mul);
        operators!(@binary $generics $type, $number, $fields, BitAnd bitand bitand);
        operators!(@binary $generics $type, $number, $fields, BitOr bitor bitor);
        operators!(@binary $generics $type, $number, $fields, BitXor bitxor bitxor);
        operators!(@shift $generics $type, $fields, Shl shl);
        operators!(@shift $generics $type, $fields, Shr shr);
        operators!(@all $generics $type, $number);
    };
    (@all [$($generics:tt)*] $type:ty, $number:ty) => {
        impl<$($generics)*> $crate::simd::Operators<Self> for $type {}
        impl<$($generics)*> $crate::simd::Operators<$number> for $type {}
    };
    (@binary [$($generics:tt)*] $type:ty, $number:ty, [$($field:tt)*], $trait:ident $method:ident $inner:ident) => {
        impl<$($generics)*> core::ops::$trait for $type {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self($(self.$field.$inner(other.$field)),*)
            }
        }

        impl<$($generics)*> core::ops::$trait<$number> for $type {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: $number) -> Self {
                core::ops::$trait::$method(self, self.splat(other))
            }
        }
    };
    (@shift [$($generics:tt)*] $type:ty, [$($field:tt)*], $trait:ident $method:ident) => {
        impl<$($generics)*> core::ops::$trait<u32> for $type {
            type Output = Self;

            #[inline(always)]
            fn $method(self, bits: u32) -> Self {
                Self($(self.$field.$method(bits)),*)
            }
        }
    };
}
pub(super) use operators;
