//! Where the lists of a loaded definition are kept.

use core::fmt;
use core::mem::{ManuallyDrop, take};

use crate::combat::{ActorKind, BulletKind, Coat, Hitbox, Pattern, Phase};
use crate::math::Vec2;
use crate::particles::{Collider, ColorKey, Curve, CurveKey, Effect, Force, Layer, SizeKey};
use crate::script::Script;
use crate::spatial::TileMap;
use crate::sprite::{Color, Texture};

/// One of the sizes of a [`Storage`]. Each sort of thing that it names gets that much room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Table {
    /// Layers.
    Layers,
    /// Forces, colliders, curves, textures and tile maps.
    Parts,
    /// The keys of curves, sizes and colours, the colours of palettes, and the points of paths.
    Keys,
    /// In rules: kinds of bullets, kinds of actors, scripts and effects.
    Kinds,
    /// In rules: guns, patterns, phases, coats, hitboxes, bonuses and teams.
    Gear,
}

impl fmt::Display for Table {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Layers => "LAYERS",
            Self::Parts => "PARTS",
            Self::Keys => "KEYS",
            Self::Kinds => "KINDS",
            Self::Gear => "GEAR",
        })
    }
}

/// Memory that lists are taken from, for a program that has something better than a [`Storage`].
pub trait Arena<'a> {
    /// A list of `len` copies of `blank`, if there is room.
    fn list<T: Copy + 'a>(&mut self, len: usize, blank: T) -> Option<&'a mut [T]>;
}

/// An [`Arena`], or the [`Pools`] of a storage.
pub(super) trait Store<'a> {
    fn take<T: Listed<'a>>(&mut self, len: usize, blank: T) -> Option<&'a mut [T]>;
}

impl<'a, A: Arena<'a>> Store<'a> for &mut A {
    fn take<T: Listed<'a>>(&mut self, len: usize, blank: T) -> Option<&'a mut [T]> {
        self.list(len, blank)
    }
}

impl<'a> Store<'a> for Pools<'a> {
    fn take<T: Listed<'a>>(&mut self, len: usize, blank: T) -> Option<&'a mut [T]> {
        let pool = T::pool(self);
        if let Some(unused) = pool.unused.take() {
            // A vector lends its items for good only all at once.
            _ = unused.resize(unused.capacity(), blank);
            pool.spare = unused;
        }
        let (list, spare) = take(&mut pool.spare).split_at_mut_checked(len)?;
        pool.spare = spare;
        Some(list)
    }
}

/// The room for one sort of thing.
pub(super) struct Pool<'a, T> {
    /// Until the first is asked for.
    unused: Option<&'a mut heapless::VecView<T>>,
    spare: &'a mut [T],
}

/// What a definition borrows lists of.
pub(super) trait Listed<'a>: Copy + 'a {
    const SORT: Sort;
    fn pool<'p>(pools: &'p mut Pools<'a>) -> &'p mut Pool<'a, Self>;
}

macro_rules! sorts {
    ($($table:ident $size:ident { $($field:ident: $type:ty,)* })*) => {
        #[derive(Clone, Copy)]
        #[expect(non_camel_case_types, reason = "they are the names of the fields")]
        pub(super) enum Sort { $($($field,)*)* }

        /// The table of each [`Sort`].
        const TABLES: &[Table] = &[$($({ stringify!($field); Table::$table },)*)*];

        pub(super) struct Pools<'a> { $($($field: Pool<'a, $type>,)*)* }

        $($(impl<'a> Listed<'a> for $type {
            const SORT: Sort = Sort::$field;
            fn pool<'p>(pools: &'p mut Pools<'a>) -> &'p mut Pool<'a, Self> {
                &mut pools.$field
            }
        })*)*

        /// Room for what a [`Compiled`](super::Compiled) file describes, with no heap. Each size is a [`Table`],
        /// and `pyrotick check` prints those that a file needs. An effect needs only the first three.
        ///
        /// What is loaded borrows it for as long as it lasts, so make a new one for each file.
        pub struct Storage<
            'a,
            const LAYERS: usize,
            const PARTS: usize,
            const KEYS: usize,
            const KINDS: usize = 0,
            const GEAR: usize = 0,
        > {
            // The items point to each other, which the compiler allows only if no destructor could look at them.
            $($($field: ManuallyDrop<heapless::Vec<$type, $size>>,)*)*
        }

        impl<'a, $(const $size: usize),*> Storage<'a, $($size),*> {
            /// An empty storage.
            pub const fn new() -> Self {
                Self { $($($field: ManuallyDrop::new(heapless::Vec::new()),)*)* }
            }

            pub(super) fn pools(&'a mut self) -> Pools<'a> {
                Pools { $($($field: Pool { unused: Some(self.$field.as_mut_view()), spare: &mut [] },)*)* }
            }
        }

        impl<$(const $size: usize),*> Default for Storage<'_, $($size),*> {
            fn default() -> Self {
                Self::new()
            }
        }

        impl<$(const $size: usize),*> fmt::Debug for Storage<'_, $($size),*> {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.debug_tuple("Storage")$(.field(&$size))*.finish()
            }
        }
    };
}

sorts! {
    Layers LAYERS {
        layers: Layer<'a>,
    }
    Parts PARTS {
        forces: Force<'a>,
        colliders: Collider,
        curves: Curve<'a>,
        textures: Texture<'a>,
        tile_maps: TileMap<'a>,
    }
    Keys KEYS {
        curve_keys: CurveKey,
        size_keys: SizeKey,
        color_keys: ColorKey,
        colors: Color,
        points: Vec2,
    }
    Kinds KINDS {
        bullet_kinds: BulletKind<'a>,
        actor_kinds: ActorKind<'a>,
        scripts: Script<'a>,
        effects: (&'a str, Effect<'a>),
    }
    Gear GEAR {
        patterns: Pattern<'a>,
        named_patterns: (&'a str, Pattern<'a>),
        phases: Phase,
        coats: Coat<'a>,
        hitboxes: Hitbox,
        bonuses: (u8, i32),
        teams: &'a str,
    }
}

impl Sort {
    pub(super) const fn table(self) -> Table {
        TABLES[self as usize]
    }
}

/// The least [`Storage`] that holds a file. It prints as that type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Needs([usize; TABLES.len()]);

impl Needs {
    /// The size that `table` has to have.
    pub fn of(&self, table: Table) -> usize {
        let counts = TABLES.iter().zip(self.0).filter(|(own, _)| **own == table);
        counts.map(|(_, count)| count).max().unwrap_or(0)
    }

    pub(super) fn add(&mut self, sort: Sort, count: usize) {
        self.0[sort as usize] += count;
    }
}

impl fmt::Display for Needs {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [layers, parts, keys, kinds, gear] =
            [Table::Layers, Table::Parts, Table::Keys, Table::Kinds, Table::Gear]
                .map(|table| self.of(table));
        write!(formatter, "Storage<{layers}, {parts}, {keys}")?;
        if kinds + gear > 0 {
            write!(formatter, ", {kinds}, {gear}")?;
        }
        formatter.write_str(">")
    }
}
