// Generated from the table of keys. To write it anew: UPDATE=1 cargo test --test conformance keys
// biome-ignore-all format: it is generated

type Numeric = number | bigint;
type Word<Known> = Known | (string & Record<never, never>);
type OneOrMore<Item> = Item | readonly Item[];
type Named<Item> = { readonly [name: string]: Item };
type Curve<Value> = ReadonlyArray<Value | ReadonlyArray<Numeric | Value>>;

declare const anyKeys: unique symbol;
/** An object whose type has no keys of its own, such as a `Record`. It is checked when it is read. */
export type Unchecked = { readonly [anyKeys]?: never };

type RangedCurve = {
  /** The curve, on which 0 stands for `low` and 1 for `high`. Range: ±16000. */
  readonly curve: Curve<Numeric>;
  /** Each particle draws its own from a range. Range: ±16000. Default: `0`. */
  readonly low?: Numeric | readonly Numeric[] | undefined;
  /** The same, with a draw of its own. Range: ±16000. Default: `1`. */
  readonly high?: Numeric | readonly Numeric[] | undefined;
  /** Measures `high` from `low`. Default: `false`. */
  readonly relative?: boolean | undefined;
  /** Over time, lets the emitter draw the two once in each cycle, for all its births. Default: `false`. */
  readonly per_cycle?: boolean | undefined;
};

/** One kind of particle. */
export type LayerObject = {
  /** Evenly spaced births, the first at once. Range: 0.0001 to 10000000 per second. Default: `50`. */
  readonly rate?: Numeric | undefined;
  /** This many births at once. Range: 0 to 16777216 particles. */
  readonly burst?: Numeric | undefined;
  /** Repeats the `burst`. Range: 0.001 to 3600 seconds. */
  readonly every?: Numeric | undefined;
  /** Keeps this many alive: one that dies is reborn in the same tick. Range: 0 to 16777216 particles. */
  readonly population?: Numeric | undefined;
  /** Evenly spaced births along the emitter's way, at any frame rate. Range: 0.0001 to 1000 for each px. */
  readonly rate_over_distance?: Numeric | undefined;
  /** The layer ends after this many births. Range: 0 to 16777216 particles. Default: no end. */
  readonly total?: Numeric | undefined;
  /** This many births at once, as a `rate` starts. Range: 0 to 16777216 particles. Default: `0`. */
  readonly first_burst?: Numeric | undefined;
  /** Tops each emitter's particles up to the first number while its `rate` runs, and skips births beyond the second. Range: 0 to 16777216 particles. */
  readonly alive?: readonly Numeric[] | undefined;
  /** The wait before the first birth. Each emitter draws its own from a range. Range: 0 to 3600 seconds. Default: `0`. */
  readonly delay?: Numeric | readonly Numeric[] | undefined;
  /** How long the layer emits. Range: 0 to 3600 seconds. Default: endless. */
  readonly duration?: Numeric | undefined;
  /** The room of this layer. Range: 0 to 16777216 particles. Default: automatic. */
  readonly capacity?: Numeric | undefined;
  /** Who loses when there is no room. Default: `"drop-new"`. */
  readonly when_full?: Word<"drop-new" | "replace-oldest"> | undefined;
  /** How long a particle lives. Range: 0 to 3600 seconds. Default: `1`. */
  readonly life?: Numeric | readonly Numeric[] | Numeric | undefined;
  /** Added to a life or taken from it at random. A particle that is left none is never seen. Range: 0 to 3600 seconds. Default: `0`. */
  readonly life_variance?: Numeric | undefined;
  /** A particle is born this old, and as far along its way. Forces and colliders act only from there on. Range: 0 to 3600 seconds. Default: `0`. */
  readonly start_age?: Numeric | readonly Numeric[] | undefined;
  /** Makes the births of a `rate` at the starts of ticks, as cocos and libGDX do. Default: `false`. */
  readonly whole_ticks?: boolean | undefined;
  /** Where particles are born, at random round the emitter. Default: `"point"`. */
  readonly area?: Word<"point"> | Unchecked | {
    /** A line, from one end to the other. Range: ±32000 px. */
    readonly line?: readonly Numeric[] | undefined;
    /** Straight lines through these points. Range: ±8000 px. */
    readonly polyline?: ReadonlyArray<readonly Numeric[]> | undefined;
    /** An upright box. Range: 0 to 32000 px. */
    readonly box?: readonly Numeric[] | undefined;
    /** The outline of an upright box. Range: 0 to 32000 px. */
    readonly box_edge?: readonly Numeric[] | undefined;
    /** A filled circle of this radius. Range: 0 to 32000 px. */
    readonly disc?: Numeric | undefined;
    /** The band between two radii, or the edge of a circle. Range: 0 to 32000 px. */
    readonly ring?: Numeric | readonly Numeric[] | undefined;
    /** A filled, upright ellipse. Range: 0 to 32000 px. */
    readonly ellipse?: readonly Numeric[] | undefined;
    /** The outline of an upright ellipse. Range: 0 to 32000 px. */
    readonly ellipse_edge?: readonly Numeric[] | undefined;
  } | undefined;
  /** From the emitter to the centre of the area. Range: ±32000 px. Default: `[0, 0]`. */
  readonly offset?: readonly Numeric[] | undefined;
  /** Uses only this part of a disc, a ring or an ellipse, clockwise. Range: ±720 degrees. Default: all round. */
  readonly arc?: readonly Numeric[] | undefined;
  /** Spaces the directions and places of a burst evenly. Births that come one by one fill the gaps. Default: `false`. */
  readonly even?: boolean | undefined;
  /** Launches from the area's centre, or to it. `direction` is then added to that, and is 0 unless given. Default: `"direction"`. */
  readonly launch?: Word<"direction" | "outward" | "inward"> | undefined;
  /** A picture, named like a `texture`. Particles are born on those of its texels that are at least half opaque. */
  readonly area_image?: string | undefined;
  /** The width of one of those texels. Range: 0.01 to 1000 px. Default: `1`. */
  readonly texel_size?: Numeric | undefined;
  /** A burst of one particle in the middle of each of those texels. Default: `false`. */
  readonly per_texel?: boolean | undefined;
  /** Multiplies a particle's colour by that of its texel. Default: `false`. */
  readonly texel_color?: boolean | undefined;
  /** What other layers call this one. */
  readonly name?: string | undefined;
  /** The `name` of the layer whose particles emit this one. */
  readonly parent?: string | undefined;
  /** When a parent emits the `burst`. Default: `"death"`. */
  readonly on?: Word<"birth" | "collision" | "death"> | undefined;
  /** Multiplies the colour by the one that the parent was born with. Default: `false`. */
  readonly inherit_color?: boolean | undefined;
  /** Adds this much of the parent's velocity to a launch, or of the emitter's. Range: ±10 times. Default: `0`. */
  readonly inherit_velocity?: Numeric | undefined;
  /** The direction of a launch: 0 is right, and -90 is up. Range: ±720 degrees. Default: any. */
  readonly direction?: Numeric | readonly Numeric[] | undefined;
  /** The speed of a launch. Range: ±6000 px/s. Default: `50`. */
  readonly speed?: Numeric | readonly Numeric[] | undefined;
  /** Added to a launch, to the right. Range: ±6000 px/s. Default: `0`. */
  readonly velocity_x?: Numeric | readonly Numeric[] | undefined;
  /** Added to a launch, downwards. Range: ±6000 px/s. Default: `0`. */
  readonly velocity_y?: Numeric | readonly Numeric[] | undefined;
  /** Accelerates particles. Range: ±30000 px/s². Default: `[0, 0]`. */
  readonly gravity?: readonly Numeric[] | undefined;
  /** Carries particles along, on top of their own velocity. Range: ±6000 px/s. Default: `[0, 0]`. */
  readonly wind?: readonly Numeric[] | undefined;
  /** Slows particles. A fall settles at gravity over drag. Range: 0 to 1000 per second. Default: `0`. */
  readonly drag?: Numeric | undefined;
  /** A particle outside them is removed, after any collider on its way. Range: ±32000 px. */
  readonly bounds?: readonly Numeric[] | undefined;
  /** With `"wrap"`, a particle that leaves the `bounds` comes back on the far side. Default: `"die"`. */
  readonly at_bounds?: Word<"die" | "wrap"> | undefined;
  /** At 2 a particle is half as big, fast and opaque. Range: 1 to 100. Default: `1`. */
  readonly depth?: Numeric | readonly Numeric[] | undefined;
  /** In local space, particles move with their emitter. Default: `"world"`. */
  readonly space?: Word<"world" | "local"> | undefined;
  /** Holds particles on circles round their birthplaces, from their `direction` on. */
  readonly orbit?: OneOrMore<Unchecked | {
    /** How fast a particle goes round, clockwise. Range: ±10000 degrees a second. */
    readonly speed: Numeric | readonly Numeric[];
    /** The radius at birth. Range: ±8000 px. */
    readonly radius: Numeric | readonly Numeric[];
    /** The radius at death. Range: ±8000 px. Default: the radius. */
    readonly radius_end?: Numeric | readonly Numeric[] | undefined;
    /** Flattens the circle. Range: 0 to 1. Default: `1`. */
    readonly aspect?: Numeric | undefined;
  }> | undefined;
  /** Straight lines that are travelled once in a life at an even speed, from the birthplace. Range: ±8000 px. */
  readonly path?: ReadonlyArray<readonly Numeric[]> | undefined;
  /** Like `path`, on cubic curves: a start, and then three points for each curve. Range: ±8000 px. */
  readonly bezier?: ReadonlyArray<readonly Numeric[]> | undefined;
  /** Accelerates particles away from the emitter. Range: ±30000 px/s². Default: `0`. */
  readonly radial?: Numeric | readonly Numeric[] | undefined;
  /** Accelerates particles clockwise round the emitter. Range: ±30000 px/s². Default: `0`. */
  readonly tangential?: Numeric | readonly Numeric[] | undefined;
  /** Pulls particles to a point. */
  readonly attractor?: OneOrMore<Unchecked | {
    /** The pull at the point. A negative one pushes. Range: ±30000 px/s². */
    readonly strength: Numeric;
    /** The point, from the emitter. Range: ±32000 px. Default: `[0, 0]`. */
    readonly at?: readonly Numeric[] | undefined;
    /** The distance at which the force has faded to nothing. Range: 1 to 32000 px. Default: `inf`. */
    readonly radius?: Numeric | undefined;
  }> | undefined;
  /** Carries particles clockwise round a point. */
  readonly vortex?: OneOrMore<Unchecked | {
    /** The speed at the point. Range: ±10000 degrees a second. */
    readonly speed: Numeric;
    /** The point, from the emitter. Range: ±32000 px. Default: `[0, 0]`. */
    readonly at?: readonly Numeric[] | undefined;
    /** The distance at which the force has faded to nothing. Range: 1 to 32000 px. Default: `inf`. */
    readonly radius?: Numeric | undefined;
  }> | undefined;
  /** Eddies that neighbours share. Add `drag`, or the speed piles up. */
  readonly turbulence?: OneOrMore<Unchecked | {
    /** The strongest push. Range: ±30000 px/s². */
    readonly strength: Numeric;
    /** The width of an eddy. Range: 1 to 32000 px. */
    readonly size: Numeric;
    /** How often the eddies change. Range: 0 to 60 times a second. Default: `0.3`. */
    readonly rate?: Numeric | undefined;
  }> | undefined;
  /** A wind that rises and falls. */
  readonly gusts?: OneOrMore<Unchecked | {
    /** The wind at its strongest. Range: ±6000 px/s. */
    readonly wind: readonly Numeric[];
    /** How often a gust comes. Range: 0 to 60 times a second. Default: `0.2`. */
    readonly rate?: Numeric | undefined;
  }> | undefined;
  /** Swings each particle from side to side. */
  readonly sway?: OneOrMore<Unchecked | {
    /** The most that a particle swings to either side. Range: 0 to 4000 px. */
    readonly width: Numeric;
    /** How often a particle swings. Range: 0 to 60 times a second. Default: `0.5`. */
    readonly rate?: Numeric | undefined;
  }> | undefined;
  /** A top speed. Wind and the forces that carry come on top. Range: 0 to 6000 px/s. */
  readonly speed_limit?: Numeric | undefined;
  /** Draws every particle to the target, ever faster, and has it there on time from any distance. */
  readonly seek?: Unchecked | {
    /** The share of its life at which a particle starts to home in. Range: 0 to 1. Default: `0`. */
    readonly start?: Numeric | undefined;
    /** The share of its life at which it is there. It then stays, whatever else pulls at it. Range: 0 to 1. Default: `1`. */
    readonly end?: Numeric | undefined;
    /** The share of its life at which it is let go again, at rest. Range: 0 to 1. Default: never. */
    readonly release?: Numeric | undefined;
    /** Where it goes. Default: `"target"`. */
    readonly to?: Word<"target" | "birthplace"> | undefined;
  } | undefined;
  /** Up to 64 things in the particles' way. Each is a `line`, a `box`, a `circle` with its `at`, a `floor` or the `world`. */
  readonly colliders?: OneOrMore<Unchecked | {
    /** A line, which is solid from both sides. Range: ±32000 px. */
    readonly line?: readonly Numeric[] | undefined;
    /** An upright box. Range: ±32000 px. */
    readonly box?: readonly Numeric[] | undefined;
    /** The radius of a circle. Range: 0 to 32000 px. */
    readonly circle?: Numeric | undefined;
    /** The centre of the circle. Range: ±32000 px. */
    readonly at?: readonly Numeric[] | undefined;
    /** A level floor this far below the emitter, wherever that is fired. A range gives each particle its own. Range: ±32000 px. */
    readonly floor?: Numeric | readonly Numeric[] | undefined;
    /** The shapes and the tile map that the game lends each step, or else the effect's `tiles`. Default: `false`. */
    readonly world?: boolean | undefined;
    /** What a particle does there. Default: `"bounce"`. */
    readonly then?: Word<"bounce" | "stick" | "die"> | undefined;
    /** The share of its speed into the surface that a particle keeps. Range: 0 to 1. Default: `0.5`. */
    readonly bounce?: Numeric | undefined;
    /** The share of its speed along the surface that a particle loses. Range: 0 to 1. Default: `0`. */
    readonly friction?: Numeric | undefined;
  }> | undefined;
  /** Makes the layer's particles collide with each other as discs, so that they pile up. */
  readonly collide?: Unchecked | {
    /** The radius of each disc. Range: 0.25 to 1000 px. */
    readonly radius: Numeric;
    /** The share of their speed into each other that two keep. Range: 0 to 1. Default: `0`. */
    readonly bounce?: Numeric | undefined;
    /** With more of it, a pile is steeper. Range: 0 to 1. Default: `0.5`. */
    readonly friction?: Numeric | undefined;
  } | undefined;
  /** Makes them pile up as sand in a grid of cells this wide, which fills the `bounds`. It is far cheaper, and suits LEDs. Range: 0.001 to 4096 px. */
  readonly grains?: Numeric | undefined;
  /** What the area is centred on. In local `space`, particles move with that. Default: `"emitter"`. */
  readonly emit_from?: Word<"emitter" | "target"> | undefined;
  /** What `radial`, `tangential`, `attractor` and `vortex` are measured from. Default: `"emitter"`. */
  readonly forces_from?: Word<"emitter" | "target"> | undefined;
  /** Lists the layer's collisions, arrivals and deaths as events. Default: `false`. */
  readonly report?: boolean | undefined;
  /** Passes the particles, with this tag, to a force that the game has written. Range: 0 to 255. */
  readonly game_force?: Numeric | undefined;
  /** What a particle is drawn as. Default: `"disc"`. */
  readonly shape?: Word<"disc" | "glow" | "square" | "ring" | "halo" | "triangle" | "star" | "flower" | "snowflake" | "petal" | "leaf" | "streak" | "ribbon"> | Unchecked | {
    /** A rectangle of these proportions. Range: 0.01 to 100 times as tall as wide. */
    readonly rectangle?: Numeric | undefined;
    /** A ring that is this thick. Range: 0.01 to 1 times the radius. */
    readonly ring?: Numeric | undefined;
  } | undefined;
  /** How a particle mixes with what is under it. With `"premultiplied"`, a colour with no alpha is pure light. Default: `"alpha"`. */
  readonly blend?: Word<"alpha" | "add" | "premultiplied" | "multiply" | "screen"> | undefined;
  /** The full width. Range: 0 to 4000 px. Default: `4`. */
  readonly size?: Numeric | readonly Numeric[] | undefined;
  /** Added to the size or taken from it at random, down to 0. Range: 0 to 4000 px. Default: `0`. */
  readonly size_variance?: Numeric | undefined;
  /** The size that is reached over the life. Range: 0 to 4000 px. Default: the size. */
  readonly size_end?: Numeric | readonly Numeric[] | undefined;
  /** Like `size_variance`, for `size_end`. Range: 0 to 4000 px. Default: `0`. */
  readonly size_end_variance?: Numeric | undefined;
  /** Multiplies the size. Range: 0 to 1000 times the size. */
  readonly size_over_life?: Curve<Numeric> | Unchecked | RangedCurve | undefined;
  /** How the size gets from each key to the next, or with no curve, to `size_end`. Default: `"linear"`. */
  readonly size_ease?: Word<"linear" | "in" | "out" | "smooth"> | undefined;
  /** The colour at birth. Of two, each particle has a random mix. Default: `"#fff"`. */
  readonly color?: string | readonly string[] | Word<"random"> | undefined;
  /** Each particle takes one of these. */
  readonly palette?: ReadonlyArray<string> | undefined;
  /** Each particle takes a random place along these. */
  readonly gradient?: ReadonlyArray<string> | undefined;
  /** Added or taken at random, channel by channel. Alpha varies only if it is written. */
  readonly color_variance?: string | undefined;
  /** Turns each particle's hue by up to this much either way. Range: 0 to 180 degrees. Default: `0`. */
  readonly hue_variance?: Numeric | undefined;
  /** The colour that is reached over the life. To fade without darkening, give the same colour with no alpha. Default: the colour. */
  readonly color_end?: string | undefined;
  /** Like `color_variance`, for `color_end`. */
  readonly color_end_variance?: string | undefined;
  /** Multiplies the colour, alpha included. */
  readonly color_over_life?: Curve<string> | undefined;
  /** Like `size_ease`, for the colour. Default: `"linear"`. */
  readonly color_ease?: Word<"linear" | "in" | "out" | "smooth"> | undefined;
  /** Dims each particle now and then. */
  readonly twinkle?: Unchecked | {
    /** The most of its light that a particle loses. Range: 0 to 1. Default: `0.7`. */
    readonly depth?: Numeric | undefined;
    /** How often a particle dims. Range: 0 to 60 times a second. Default: `3`. */
    readonly rate?: Numeric | undefined;
  } | undefined;
  /** A light of its own colour behind each particle. */
  readonly glow?: Unchecked | {
    /** The width of the light. Range: 0 to 1000 times the size. Default: `4`. */
    readonly size?: Numeric | undefined;
    /** The brightness of the light. Range: 0 to 1. Default: `0.3`. */
    readonly strength?: Numeric | undefined;
  } | undefined;
  /** A fading ribbon behind each particle. */
  readonly trail?: Unchecked | {
    /** How far back the trail reaches. Range: 0.001 to 3600 seconds. */
    readonly time: Numeric;
    /** The width at the head. Range: 0 to 1000 times the size. Default: `1`. */
    readonly width?: Numeric | undefined;
    /** Where the trail bends. Points are whole ticks apart, and take 8 bytes each. Range: 3 to 32 points. Default: `8`. */
    readonly points?: Numeric | undefined;
  } | undefined;
  /** Draws one band through each emitter's particles in their order, as wide as their sizes. Default: `false`. */
  readonly ribbon?: boolean | undefined;
  /** Draws each particle as a line to the target, as wide as its size. `{}` is a straight one. */
  readonly beam?: Unchecked | {
    /** How far each part of it is bent aside. Range: 0 to 1. Default: `0`. */
    readonly jaggedness?: Numeric | undefined;
    /** How many branches leave it. Range: 0 to 16. Default: `0`. */
    readonly forks?: Numeric | undefined;
  } | undefined;
  /** Which of two particles is drawn over the other. Default: `"newest-on-top"`. */
  readonly order?: Word<"newest-on-top" | "oldest-on-top"> | undefined;
  /** Turns a particle clockwise. Range: ±16000 degrees. Default: `0`. */
  readonly rotation?: Numeric | readonly Numeric[] | undefined;
  /** The rotation that is reached evenly over the life. Range: ±16000 degrees. Default: the rotation. */
  readonly rotation_end?: Numeric | readonly Numeric[] | undefined;
  /** Adds the direction of the launch to the rotation. Default: `false`. */
  readonly rotation_from_direction?: boolean | undefined;
  /** Adds the direction of travel to the rotation. A particle at rest keeps its last one. Default: `false`. */
  readonly align?: boolean | undefined;
  /** Aligns a particle, and lengthens it backwards by its way in this time. Range: 0 to 4 seconds. Default: 0, or 0.04 for a streak. */
  readonly stretch?: Numeric | undefined;
  /** Spins a particle clockwise. Range: ±10000 degrees a second. Default: `0`. */
  readonly spin?: Numeric | readonly Numeric[] | undefined;
  /** Rolls a particle over, so that petals and paper flutter. Range: ±10000 degrees a second. Default: `0`. */
  readonly tumble?: Numeric | readonly Numeric[] | undefined;
  /** Makes any shape this much taller. Range: 0.01 to 100 times as tall as wide. Default: `1`. */
  readonly aspect?: Numeric | undefined;
  /** A random deformation of each particle's own. */
  readonly deform?: Unchecked | {
    /** The most by which a side is longer or shorter. Range: 0 to 1. Default: `0`. */
    readonly stretch?: Numeric | undefined;
    /** The most by which a particle leans. Range: 0 to 1. Default: `0`. */
    readonly shear?: Numeric | undefined;
  } | undefined;
  /** Mirrors half of the particles. Default: `false`. */
  readonly mirror?: boolean | undefined;
  /** Which frame of the texture shows: each in turn over the life, a random one, or so many a second. Range: 0 to 1000 frames a second. Default: the first frame. */
  readonly flipbook?: Word<"life" | "random"> | Numeric | undefined;
  /** Multiplies how far a particle's own velocity takes it. Range: ±100 times. */
  readonly speed_over_life?: Curve<Numeric> | Unchecked | RangedCurve | undefined;
  /** Turns a particle's own travel clockwise. Range: ±16000 degrees. */
  readonly direction_over_life?: Curve<Numeric> | Unchecked | RangedCurve | undefined;
  /** Multiplies `gravity`. Range: ±100 times. */
  readonly gravity_over_life?: Curve<Numeric> | Unchecked | RangedCurve | undefined;
  /** Multiplies `wind`. Range: ±100 times. */
  readonly wind_over_life?: Curve<Numeric> | Unchecked | RangedCurve | undefined;
  /** Multiplies its part to the right alone. Range: ±100 times. */
  readonly wind_x_over_life?: Curve<Numeric> | Unchecked | RangedCurve | undefined;
  /** Multiplies its part downwards alone. Range: ±100 times. */
  readonly wind_y_over_life?: Curve<Numeric> | Unchecked | RangedCurve | undefined;
  /** Multiplies `drag`. Range: 0 to 100 times. */
  readonly drag_over_life?: Curve<Numeric> | Unchecked | RangedCurve | undefined;
  /** Multiplies the width of a sprite, and leaves its height. Range: 0 to 100 times. */
  readonly width_over_life?: Curve<Numeric> | Unchecked | RangedCurve | undefined;
  /** Multiplies the height of a sprite. Range: 0 to 100 times. */
  readonly aspect_over_life?: Curve<Numeric> | Unchecked | RangedCurve | undefined;
  /** Is added to the rotation. Range: ±16000 degrees. */
  readonly rotation_over_life?: Curve<Numeric> | Unchecked | RangedCurve | undefined;
  /** Multiplies `spin`. Range: ±100 times. */
  readonly spin_over_life?: Curve<Numeric> | Unchecked | RangedCurve | undefined;
  /** Multiplies the opacity. Range: 0 to 1. */
  readonly opacity_over_life?: Curve<Numeric> | Unchecked | RangedCurve | undefined;
  /** Multiplies `radial`. Range: ±100 times. */
  readonly radial_over_life?: Curve<Numeric> | Unchecked | RangedCurve | undefined;
  /** Multiplies `tangential`. Range: ±100 times. */
  readonly tangential_over_life?: Curve<Numeric> | Unchecked | RangedCurve | undefined;
  /** Multiplies `attractor`. Range: ±100 times. */
  readonly attractor_over_life?: Curve<Numeric> | Unchecked | RangedCurve | undefined;
  /** Multiplies `vortex`. Range: ±100 times. */
  readonly vortex_over_life?: Curve<Numeric> | Unchecked | RangedCurve | undefined;
  /** Multiplies `turbulence`. Range: ±100 times. */
  readonly turbulence_over_life?: Curve<Numeric> | Unchecked | RangedCurve | undefined;
  /** Multiplies `gusts`. Range: ±100 times. */
  readonly gusts_over_life?: Curve<Numeric> | Unchecked | RangedCurve | undefined;
  /** Multiplies `sway`. Range: ±100 times. */
  readonly sway_over_life?: Curve<Numeric> | Unchecked | RangedCurve | undefined;
  /** Multiplies `rate`. The births add up to the area under the curve. Range: 0 to 100 times. */
  readonly rate_over_time?: Curve<Numeric> | Unchecked | RangedCurve | undefined;
  /** Multiplies the life of each birth. Range: 0 to 100 times. */
  readonly life_over_time?: Curve<Numeric> | Unchecked | RangedCurve | undefined;
  /** Multiplies the speed of each launch. Range: ±100 times. */
  readonly speed_over_time?: Curve<Numeric> | Unchecked | RangedCurve | undefined;
  /** Multiplies the size of each birth. Range: 0 to 1000 times the size. */
  readonly size_over_time?: Curve<Numeric> | Unchecked | RangedCurve | undefined;
  /** Is added to the direction of each launch. Range: ±16000 degrees. */
  readonly direction_over_time?: Curve<Numeric> | Unchecked | RangedCurve | undefined;
  /** Multiplies the size of the area. Range: 0 to 100 times. */
  readonly area_over_time?: Curve<Numeric> | Unchecked | RangedCurve | undefined;
  /** Multiplies its width alone. Range: ±100 times. */
  readonly area_x_over_time?: Curve<Numeric> | Unchecked | RangedCurve | undefined;
  /** Multiplies its height alone. Range: ±100 times. */
  readonly area_y_over_time?: Curve<Numeric> | Unchecked | RangedCurve | undefined;
  /** Multiplies the `start_age` of each birth. Range: 0 to 100 times. */
  readonly start_age_over_time?: Curve<Numeric> | Unchecked | RangedCurve | undefined;
  /** How long the curves over time take, before they start again. Range: 0.001 to 3600 seconds. Default: the duration. */
  readonly cycle?: Numeric | undefined;
  /** A rest after each `cycle`, in which a `rate` makes no births. Range: 0 to 3600 seconds. Default: `0`. */
  readonly pause?: Numeric | undefined;
  /** The path of a PNG, a JPEG or a TIFF from the effect's folder, or a `data:image/png;base64,` URL. */
  readonly texture?: string | undefined;
  /** Cuts the picture into equal frames, in reading order, for `flipbook` to pick from. Range: 1 to 65536 in all. Default: `[1, 1]`. */
  readonly frames?: readonly Numeric[] | undefined;
  /** The point of a frame that is placed and turned about, up to a frame outside it. The centroid is that of the alpha. Range: -4096 to 8192 texels. Default: `"centre"`. */
  readonly pivot?: Word<"centre" | "center" | "centroid"> | readonly Numeric[] | undefined;
  /** `"nearest"` keeps enlarged pixel art sharp. Default: `"bilinear"`. */
  readonly filter?: Word<"bilinear" | "nearest"> | undefined;
  /** With `"twice"`, alpha dims the colour once more. With `"light"` it dims the colour and hides nothing. Default: `"straight"`. */
  readonly texture_alpha?: Word<"straight" | "twice" | "light"> | undefined;
  /** Stretches the picture. Range: 0.01 to 100 times as tall as wide. Default: its own. */
  readonly texture_aspect?: Numeric | undefined;
};

/** The keys of an effect file. An effect of one layer can have that layer's keys itself. */
export type EffectObject = Omit<LayerObject, "capacity"> & {
  /** The version of the format. Range: 1. Default: `1`. */
  readonly version?: Numeric | undefined;
  /** One line about the effect. */
  readonly description?: string | undefined;
  /** The picture that the effect is made for. Range: 1 to 8192 px. Default: `[800, 600]`. */
  readonly frame?: readonly Numeric[] | undefined;
  /** Where viewers fire the effect. Range: ±32000 px. Default: the centre. */
  readonly origin?: readonly Numeric[] | undefined;
  /** What viewers show the effect on. Default: `"#000"`. */
  readonly background?: string | undefined;
  /** Starts the effect as if it had run for this long. Range: 0 to 60 seconds. Default: `0`. */
  readonly prewarm?: Numeric | undefined;
  /** How many copies can emit at once. The automatic capacity holds that many, fading ones included. Range: 1 to 10000. Default: 8, or 1 if endless. */
  readonly emitters?: Numeric | undefined;
  /** The room of all layers together. Range: 0 to 16777216 particles. Default: automatic. */
  readonly capacity?: Numeric | undefined;
  /** More room in each layer, for bursts that are fired by hand. Range: 0 to 16777216 particles. Default: `0`. */
  readonly spare?: Numeric | undefined;
  /** Says that it is made for LEDs, which stretch its `frame` over any matrix or strip. Viewers show it on them. */
  readonly leds?: Unchecked | {
    /** How long full light takes to fade out. Range: 0 to 60 seconds. Default: `0`. */
    readonly afterglow?: Numeric | undefined;
    /** How far each LED shares its light with those around it. Range: 0 to 1. Default: `0`. */
    readonly blur?: Numeric | undefined;
  } | undefined;
  /** Lets a game give each emitter its own tint, scale and speed. Default: `false`. */
  readonly adjustable?: boolean | undefined;
  /** Draws hard edges on whole pixels, for pixel art. Default: `false`. */
  readonly pixelated?: boolean | undefined;
  /** From where an emitter is fired to its target, until the game or the pointer moves that. Range: ±32000 px. Default: `[0, 0]`. */
  readonly target?: readonly Numeric[] | undefined;
  /** Keeps each emitter turned to its target, so that a `direction` of 0 leads there. Default: `false`. */
  readonly aimed?: boolean | undefined;
  /** A tile map for `world` colliders while no game lends one. Viewers show it. */
  readonly tiles?: Unchecked | {
    /** The width of a tile. Range: 0.25 to 4096 px. */
    readonly size: Numeric;
    /** The top left corner. Range: ±32000 px. Default: `[0, 0]`. */
    readonly at?: readonly Numeric[] | undefined;
    /** From the top, with `#` for a solid tile and `.` for an empty one. */
    readonly rows: ReadonlyArray<string>;
  } | undefined;
  /** How many events of one step there is room for. Any more are counted. Range: 1 to 65536 events. Default: `256`. */
  readonly events?: Numeric | undefined;
  /** The layers, drawn first to last. Each starts with a line `[[layer]]`. */
  readonly layer?: OneOrMore<Unchecked | LayerObject> | undefined;
};

export type RulesObject = {
  /** The version of the format. Range: 1. Default: `1`. */
  readonly version?: Numeric | undefined;
  /** One line about the rules. */
  readonly description?: string | undefined;
  /** The names of the teams. */
  readonly teams: ReadonlyArray<string>;
  /** Outside this, things are recycled. Viewers show it. Range: ±32000 px. Default: `[0, 0, 800, 600]`. */
  readonly field?: readonly Numeric[] | undefined;
  /** What viewers show the battle on. Default: `"#0a0714"`. */
  readonly background?: string | undefined;
  /** The kind of actor that follows the pointer in a viewer. Default: the first that is aimed at. */
  readonly player?: string | undefined;
  /** The steps of a second. Range: 1 to 1000 per second. Default: `60`. */
  readonly tick_rate?: Numeric | undefined;
  /** The walls. */
  readonly tiles?: Unchecked | {
    /** The width of a tile. Range: 0.25 to 4096 px. */
    readonly size: Numeric;
    /** The top left corner. Range: ±32000 px. Default: `[0, 0]`. */
    readonly at?: readonly Numeric[] | undefined;
    /** From the top, with `#` for a solid tile and `.` for an empty one. */
    readonly rows: ReadonlyArray<string>;
  } | undefined;
  /** The sprites that each solid tile is drawn as. */
  readonly tile_coats?: OneOrMore<Unchecked | CoatObject> | undefined;
  /** The room for bullets. Range: 0 to 16777216. Default: `1024`. */
  readonly bullets?: Numeric | undefined;
  /** The room for actors. Range: 0 to 65535. Default: `64`. */
  readonly actors?: Numeric | undefined;
  /** The room for the events of one step. Range: 0 to 16777216. Default: `256`. */
  readonly events?: Numeric | undefined;
  /** How many of the bullets can pierce. Range: 0 to 65535. Default: 128, if needed. */
  readonly piercing?: Numeric | undefined;
  /** How many can be upgradable, bounce or be lasers. Range: 0 to 16777216. Default: all, if needed. */
  readonly extras?: Numeric | undefined;
  /** How many can be lasers that curve or have `hit_every`. Range: 0 to 65535. Default: `32`. */
  readonly lasers?: Numeric | undefined;
  /** How many of a game's hurts can wait for a step. Range: 0 to 16777216. Default: as `actors`. */
  readonly hurts?: Numeric | undefined;
  /** The room for BulletML. */
  readonly room?: Unchecked | {
    /** How many top actions and steered bullets can run. Range: 0 to 262144. Default: `1024`. */
    readonly scripts?: Numeric | undefined;
    /** How many actors can run a `script`. Range: 0 to 65535. Default: as `actors`. */
    readonly shooters?: Numeric | undefined;
    /** The cells of each one's stack. Range: 0 to 1000. Default: `32`. */
    readonly depth?: Numeric | undefined;
    /** What one can run in a tick. Range: 100 to 1000000000 instructions. Default: `250000`. */
    readonly budget?: Numeric | undefined;
  } | undefined;
  /** The kinds of bullets, each under a line `[bullet.NAME]`. */
  readonly bullet?: Named<BulletObject> | undefined;
  /** The kinds of actors, each under a line `[actor.NAME]`. */
  readonly actor?: Named<ActorObject> | undefined;
  /** Patterns for the game to fire, each under a line `[pattern.NAME]`. */
  readonly pattern?: Named<PatternObject> | undefined;
  /** Effects, each with the keys of an effect file under a line `[effect.NAME]`. */
  readonly effect?: Named<EffectObject> | undefined;
};

export type BulletObject = {
  /** Whose it is. */
  readonly team: string | ReadonlyArray<string>;
  /** Whom it hits. Default: all other teams. */
  readonly hits?: string | ReadonlyArray<string> | undefined;
  /** A circle of this radius, or another shape. Range: 0 to 8000 px. Default: `3`. */
  readonly hitbox?: Numeric | Unchecked | {
    /** That of a circle, or of a `capsule`. Range: 0 to 8000 px. */
    readonly radius?: Numeric | undefined;
    /** From one end of its line to the other. Range: ±8000 px. */
    readonly capsule?: readonly Numeric[] | undefined;
    /** A box, in place of a `radius`. Range: 0 to 8000 px. */
    readonly rectangle?: readonly Numeric[] | undefined;
    /** Moves it from the centre. Range: ±8000 px. Default: `[0, 0]`. */
    readonly offset?: readonly Numeric[] | undefined;
  } | undefined;
  /** How fast it leaves the muzzle. Range: ±30000 px/s. Default: `120`, or `0` for a `laser`. */
  readonly speed?: Numeric | undefined;
  /** What a hit does. Range: 0 to 4294967295. Default: `1`. */
  readonly damage?: Numeric | undefined;
  /** More or less damage to some races. */
  readonly bonuses?: OneOrMore<Unchecked | {
    /** The `race` of the actor. Range: 0 to 255. */
    readonly race: Numeric;
    /** What is added to the damage, as a whole number. Range: -100 to 1000000000. */
    readonly percent: Numeric;
  }> | undefined;
  /** How many it hits before it is spent. Range: 1 to 16 targets. Default: `1`. */
  readonly pierce?: Numeric | undefined;
  /** How far it pushes what it hits. Range: ±8000 px. Default: `0`. */
  readonly knockback?: Numeric | undefined;
  /** Lets a game give each shot its own damage, scale, tint and pierce. Default: `false`. */
  readonly upgradable?: boolean | undefined;
  /** Keeps it when a game clears the screen. Default: `false`. */
  readonly uncancellable?: boolean | undefined;
  /** Speeds it up or slows it down. */
  readonly accelerate?: Unchecked | {
    /** How fast the speed changes. Range: 0 to 30000 px/s². */
    readonly rate: Numeric;
    /** The speed at which that stops. Range: ±30000 px/s. */
    readonly to: Numeric;
  } | undefined;
  /** Turns it clockwise. Range: ±30000 degrees a second. Default: `0`. */
  readonly curve?: Numeric | undefined;
  /** Turns it to the nearest actor that it can hit. Range: 0 to 30000 degrees a second. Default: `0`. */
  readonly home?: Numeric | undefined;
  /** How long it curves and homes. Range: 0 to 1000 seconds. Default: for ever. */
  readonly steer_for?: Numeric | undefined;
  /** Swings it from side to side. */
  readonly weave?: Unchecked | {
    /** How far it swings, first to its right. Range: ±250 px. */
    readonly amplitude: Numeric;
    /** How often it swings there and back. Range: 0 to 1000 a second. Default: `2`. */
    readonly rate?: Numeric | undefined;
  } | undefined;
  /** Timed changes of its flight. */
  readonly phases?: OneOrMore<Unchecked | PhaseObject> | undefined;
  /** It ends after this long. Range: 0 to 1000 seconds. Default: until it leaves. */
  readonly life?: Numeric | undefined;
  /** It is recycled this far outside the field. Range: 0 to 32000 px. Default: just out of sight, or none with a `life`. */
  readonly margin?: Numeric | undefined;
  /** How many walls it bounces off. It dies at the next. Range: 0 to 4294967295. Default: `0`. */
  readonly bounces?: Numeric | undefined;
  /** Lets it fly through walls. Default: `false`. */
  readonly passes_walls?: boolean | undefined;
  /** What it fires at its end: as its life runs out, a hit spends it, or it dies at a wall. */
  readonly splits?: Unchecked | PatternObject | undefined;
  /** Hurts all around it at its end. */
  readonly blast?: Unchecked | {
    /** How far it reaches. Range: 0 to 8000 px. */
    readonly radius: Numeric;
    /** What it does at its centre. Range: 0 to 4294967295. */
    readonly damage: Numeric;
    /** The share that it has lost at its rim. Range: 0 to 1. Default: `0`. */
    readonly falloff?: Numeric | undefined;
    /** How far it pushes from its centre. Range: ±8000 px. Default: `0`. */
    readonly knockback?: Numeric | undefined;
  } | undefined;
  /** Makes it a straight beam, which is `anchored` to its owner. */
  readonly laser?: Unchecked | {
    /** How far it reaches. Range: 0 to 4000 px. */
    readonly length: Numeric;
    /** The width of its hitbox. Range: 0 to 4000 px. */
    readonly width: Numeric;
    /** How long it is a harmless line. Range: 0 to 1000 seconds. Default: `0`. */
    readonly warning?: Numeric | undefined;
    /** How long it then hits. Range: 0 to 1000 seconds. */
    readonly burning: Numeric;
  } | undefined;
  /** Makes it a ribbon along the way that it has flown. */
  readonly curved_laser?: Unchecked | {
    /** How far its tail is behind its head. Range: 0 to 4 seconds. */
    readonly time: Numeric;
    /** The width of its hitbox. Range: 0 to 4000 px. */
    readonly width: Numeric;
  } | undefined;
  /** From one hit of a laser to its next on the same actor. Range: 0 to 1000 seconds. Default: every tick. */
  readonly hit_every?: Numeric | undefined;
  /** How fast a beam shoots out. Range: 1 to 30000 px/s. Default: at once. */
  readonly grows?: Numeric | undefined;
  /** Swings a beam with its owner's facing. Default: `false`. */
  readonly turns_with_owner?: boolean | undefined;
  /** Ends a beam at the first actor that it hits. Default: `false`. */
  readonly stops_at_first?: boolean | undefined;
  /** The sprites that it is drawn as, first to last. Default: its hitbox, in white. */
  readonly coats?: OneOrMore<Unchecked | CoatObject> | undefined;
  /** The effect where it hits: the name of an `[effect.NAME]`, or the path of a file. */
  readonly hit_effect?: string | undefined;
  /** The effect where it meets a wall. */
  readonly wall_effect?: string | undefined;
  /** The effect at its end. */
  readonly end_effect?: string | undefined;
};

export type PhaseObject = {
  /** From the phase before it, or from the shot, to its start. Range: 0 to 1000 seconds. */
  readonly after: Numeric;
  /** Starts at rest. Default: `false`. */
  readonly stop?: boolean | undefined;
  /** Starts at this speed. Range: ±30000 px/s. */
  readonly speed?: Numeric | undefined;
  /** Starts facing this way. Range: ±720 degrees. */
  readonly direction?: Numeric | undefined;
  /** Starts facing the nearest actor of these teams. */
  readonly aim?: string | ReadonlyArray<string> | undefined;
  /** Starts with this turn, after those. Range: ±720 degrees. Default: `0`. */
  readonly turn?: Numeric | undefined;
  /** As a bullet's, until the next phase. */
  readonly accelerate?: Unchecked | {
    /** How fast the speed changes. Range: 0 to 30000 px/s². */
    readonly rate: Numeric;
    /** The speed at which that stops. Range: ±30000 px/s. */
    readonly to: Numeric;
  } | undefined;
  /** As a bullet's, until the next phase. Range: ±30000 degrees a second. Default: `0`. */
  readonly curve?: Numeric | undefined;
  /** As a bullet's, until the next phase. Range: 0 to 30000 degrees a second. Default: `0`. */
  readonly home?: Numeric | undefined;
  /** Changes it into the kind of that name, at the speed that it has. Only the last phase can. */
  readonly becomes?: string | undefined;
};

export type ActorObject = {
  /** Whose it is. */
  readonly team: string | ReadonlyArray<string>;
  /** What the `bonuses` of bullets go by. Range: 0 to 255. Default: `0`. */
  readonly race?: Numeric | undefined;
  /** The hit that leaves none kills it. Range: 0 to 4294967295. Default: `1`. */
  readonly health?: Numeric | undefined;
  /** It is hit, but loses nothing. Default: `false`. */
  readonly immortal?: boolean | undefined;
  /** A circle of this radius, or one or more other shapes. Range: 0 to 8000 px. Default: `8`. */
  readonly hitbox?: Numeric | OneOrMore<Unchecked | {
    /** That of a circle, or of a `capsule`. Range: 0 to 8000 px. */
    readonly radius?: Numeric | undefined;
    /** From one end of its line to the other. Range: ±8000 px. */
    readonly capsule?: readonly Numeric[] | undefined;
    /** A box, in place of a `radius`. Range: 0 to 8000 px. */
    readonly rectangle?: readonly Numeric[] | undefined;
    /** Moves it from the centre. Range: ±8000 px. Default: `[0, 0]`. */
    readonly offset?: readonly Numeric[] | undefined;
  }> | undefined;
  /** A bullet that comes this near has grazed it. Range: 0 to 4000 px. Default: `0`. */
  readonly graze?: Numeric | undefined;
  /** Both take damage on each tick that their bodies meet. */
  readonly rams?: Unchecked | {
    /** Whom it meets. */
    readonly teams: string | ReadonlyArray<string>;
    /** What one tick does. Range: 0 to 4294967295. Default: `1`. */
    readonly damage?: Numeric | undefined;
  } | undefined;
  /** Only the other does. */
  readonly hurts_on_contact?: Unchecked | {
    /** Whom it meets. */
    readonly teams: string | ReadonlyArray<string>;
    /** What one tick does. Range: 0 to 4294967295. Default: `1`. */
    readonly damage?: Numeric | undefined;
  } | undefined;
  /** How far it pushes those that its body hurts. Range: ±8000 px. Default: `0`. */
  readonly knockback?: Numeric | undefined;
  /** The share of any knock-back that it shrugs off. Range: 0 to 1. Default: `0`. */
  readonly steadiness?: Numeric | undefined;
  /** Makes it a pickup for these teams. */
  readonly picked_up_by?: string | ReadonlyArray<string> | undefined;
  /** Puts whoever picks it up under a power. */
  readonly grants?: Unchecked | {
    /** What it does is up to the game. Range: 0 to 7. */
    readonly power: Numeric;
    /** How long it lasts. Range: 0 to 1000 seconds. */
    readonly time: Numeric;
  } | undefined;
  /** What it fires, each on its own timer. */
  readonly guns?: OneOrMore<Unchecked | PatternObject> | undefined;
  /** A BulletML pattern that it runs over and over. */
  readonly script?: Unchecked | {
    /** Its path from this file's folder. */
    readonly file: string;
    /** The kinds that its `<bullet>` elements fire, in their order, round and round. */
    readonly bullets: ReadonlyArray<string>;
    /** Whom it aims at. Default: whom the first kind hits. */
    readonly aimed?: string | ReadonlyArray<string> | undefined;
    /** Multiplies its speeds. Range: 0.001 to 1000. Default: `1`. */
    readonly scale?: Numeric | undefined;
  } | undefined;
  /** How long it cannot hit, be hit or fire at first. Range: 0 to 1000 seconds. Default: `0`. */
  readonly arrival?: Numeric | undefined;
  /** Spawned outside the field, it is arriving until it enters. Default: `false`. */
  readonly waits_outside?: boolean | undefined;
  /** How long it is invulnerable after a hit. Range: 0 to 1000 seconds. Default: `0`. */
  readonly mercy?: Numeric | undefined;
  /** How long it keeps its slot after its death. Range: 0 to 1000 seconds. Default: `0`. */
  readonly dying?: Numeric | undefined;
  /** It expires after this long. Range: 0 to 1000 seconds. Default: until it leaves. */
  readonly life?: Numeric | undefined;
  /** It is recycled this far outside the field. Range: 0 to 32000 px. Default: its hitbox, or none with a `life`. */
  readonly margin?: Numeric | undefined;
  /** Holds it inside the field. Default: `false`. */
  readonly confined?: boolean | undefined;
  /** Lets it move through walls. Default: `false`. */
  readonly passes_walls?: boolean | undefined;
  /** The sprites that it is drawn as, first to last. */
  readonly coats?: OneOrMore<Unchecked | CoatObject> | undefined;
  /** The effect where it is hit: the name of an `[effect.NAME]`, or the path of a file. */
  readonly hit_effect?: string | undefined;
  /** The effect where it is killed or picked up. */
  readonly death_effect?: string | undefined;
};

export type PatternObject = {
  /** The name of the kind that it fires. */
  readonly bullet: string;
  /** Lanes side by side. */
  readonly parallel?: Unchecked | {
    /** How many each shot becomes. Range: 0 to 4294967295. */
    readonly shots: Numeric;
    /** From one lane to the next. Range: 0 to 32000 px. */
    readonly spacing: Numeric;
  } | undefined;
  /** Shots at even angles. */
  readonly fan?: Unchecked | {
    /** How many each shot becomes. Range: 0 to 4294967295. */
    readonly shots: Numeric;
    /** From one shot to the next. Range: ±720 degrees. */
    readonly angle: Numeric;
  } | undefined;
  /** So many shots, evenly all round. Range: 0 to 4294967295. */
  readonly ring?: Numeric | undefined;
  /** Shots at random angles. */
  readonly spread?: Unchecked | {
    /** How many each shot becomes. Range: 0 to 4294967295. */
    readonly shots: Numeric;
    /** The width of the cone. Range: 0 to 360 degrees. */
    readonly angle: Numeric;
  } | undefined;
  /** Shots in a row. */
  readonly stack?: Unchecked | {
    /** How many each shot becomes. Range: 0 to 4294967295. */
    readonly shots: Numeric;
    /** How much faster each is. Range: ±30000 px/s. */
    readonly step: Numeric;
  } | undefined;
  /** More of the five keys above, for a pattern that has one of them twice. */
  readonly stages?: OneOrMore<Unchecked | StageObject> | undefined;
  /** Added to the aim, or to the facing of who fires it. Range: ±720 degrees. Default: `0`. */
  readonly direction?: Numeric | undefined;
  /** Fires at the nearest actor of these teams. */
  readonly aimed?: string | ReadonlyArray<string> | undefined;
  /** How fast its shots leave. Range: ±30000 px/s. Default: the bullet's. */
  readonly speed?: Numeric | undefined;
  /** From the muzzle to where it fires. Range: ±32000 px. Default: `[0, 0]`. */
  readonly offset?: readonly Numeric[] | undefined;
  /** The wait before the first volley. Range: 0 to 1000 seconds. Default: `0`. */
  readonly delay?: Numeric | undefined;
  /** From one volley to the next. Range: 0 to 1000 seconds. Default: once. */
  readonly every?: Numeric | undefined;
  /** How many volleys it fires. Range: 0 to 4294967295. Default: for ever. */
  readonly times?: Numeric | undefined;
  /** Starts the volleys again at this interval, for bursts. Range: 0 to 1000 seconds. */
  readonly repeat?: Numeric | undefined;
  /** Turns each volley further than the one before. Range: ±720 degrees. Default: `0`. */
  readonly spiral?: Numeric | undefined;
};

export type StageObject = {
  /** Lanes side by side. */
  readonly parallel?: Unchecked | {
    /** How many each shot becomes. Range: 0 to 4294967295. */
    readonly shots: Numeric;
    /** From one lane to the next. Range: 0 to 32000 px. */
    readonly spacing: Numeric;
  } | undefined;
  /** Shots at even angles. */
  readonly fan?: Unchecked | {
    /** How many each shot becomes. Range: 0 to 4294967295. */
    readonly shots: Numeric;
    /** From one shot to the next. Range: ±720 degrees. */
    readonly angle: Numeric;
  } | undefined;
  /** So many shots, evenly all round. Range: 0 to 4294967295. */
  readonly ring?: Numeric | undefined;
  /** Shots at random angles. */
  readonly spread?: Unchecked | {
    /** How many each shot becomes. Range: 0 to 4294967295. */
    readonly shots: Numeric;
    /** The width of the cone. Range: 0 to 360 degrees. */
    readonly angle: Numeric;
  } | undefined;
  /** Shots in a row. */
  readonly stack?: Unchecked | {
    /** How many each shot becomes. Range: 0 to 4294967295. */
    readonly shots: Numeric;
    /** How much faster each is. Range: ±30000 px/s. */
    readonly step: Numeric;
  } | undefined;
};

export type CoatObject = {
  /** What it is drawn as. Default: `"disc"`, or `"ribbon"` on a curved laser. */
  readonly shape?: Word<"disc" | "glow" | "square" | "ring" | "halo" | "triangle" | "star" | "flower" | "snowflake" | "petal" | "leaf" | "streak" | "ribbon"> | Unchecked | {
    /** A rectangle of these proportions. Range: 0.01 to 100 times as tall as wide. */
    readonly rectangle?: Numeric | undefined;
    /** A ring that is this thick. Range: 0.01 to 1 times the radius. */
    readonly ring?: Numeric | undefined;
  } | undefined;
  /** The full width. Range: 0 to 4000 px. */
  readonly size: Numeric;
  /** Its colour, which multiplies a texture. Default: `"#fff"`. */
  readonly color?: string | undefined;
  /** How it mixes with what is under it. Default: `"alpha"`. */
  readonly blend?: Word<"alpha" | "add" | "premultiplied" | "multiply" | "screen"> | undefined;
  /** Lengthens it along a bullet's travel or an actor's facing. Range: 0 to 1000 times the size. Default: `1`. */
  readonly stretch?: Numeric | undefined;
  /** Turns it clockwise. Range: ±360 degrees. Default: `0`. */
  readonly rotation?: Numeric | undefined;
  /** Keeps it from turning with its bullet or actor. Default: `false`. */
  readonly upright?: boolean | undefined;
  /** Shows the `frames` of its texture in turn, round and round. Range: 0 to 1000 a second. */
  readonly flipbook?: Numeric | undefined;
  /** Turns it on and on. Range: ±30000 degrees a second. Default: `0`. */
  readonly spin?: Numeric | undefined;
  /** Swells and shrinks it. */
  readonly pulse?: Unchecked | {
    /** The share of its size that it gains and loses. Range: 0 to 1. Default: `0.2`. */
    readonly depth?: Numeric | undefined;
    /** How often it swells. Range: 0 to 1000 a second. Default: `3`. */
    readonly rate?: Numeric | undefined;
  } | undefined;
  /** Brings it in from nothing. Range: 0 to 1000 seconds. Default: `0`. */
  readonly fade_in?: Numeric | undefined;
  /** Lights an actor up at each hit. */
  readonly flash?: Unchecked | {
    /** The colour that it turns to. Default: `"#fff"`. */
    readonly color?: string | undefined;
    /** How long it takes to turn back. Range: 0 to 1000 seconds. Default: `0.15`. */
    readonly time?: Numeric | undefined;
  } | undefined;
  /** The path of a PNG, a JPEG or a TIFF from this file's folder, or a `data:image/png;base64,` URL. */
  readonly texture?: string | undefined;
  /** Cuts the picture into equal frames, in reading order, for `flipbook` to pick from. Range: 1 to 65536 in all. Default: `[1, 1]`. */
  readonly frames?: readonly Numeric[] | undefined;
  /** The point of a frame that is placed and turned about, up to a frame outside it. The centroid is that of the alpha. Range: -4096 to 8192 texels. Default: `"centre"`. */
  readonly pivot?: Word<"centre" | "center" | "centroid"> | readonly Numeric[] | undefined;
  /** `"nearest"` keeps enlarged pixel art sharp. Default: `"bilinear"`. */
  readonly filter?: Word<"bilinear" | "nearest"> | undefined;
  /** With `"twice"`, alpha dims the colour once more. With `"light"` it dims the colour and hides nothing. Default: `"straight"`. */
  readonly texture_alpha?: Word<"straight" | "twice" | "light"> | undefined;
  /** Stretches the picture. Range: 0.01 to 100 times as tall as wide. Default: its own. */
  readonly texture_aspect?: Numeric | undefined;
};

/** The keys of a whole effect. */
export const EFFECT_KEYS: string[] = ["version", "description", "frame", "origin", "background", "prewarm", "emitters", "capacity", "spare", "leds", "adjustable", "pixelated", "target", "aimed", "tiles", "events", "layer"];

/** The keys of a layer that cannot stand beside each key. */
export const EXCLUDED: Record<string, string[]> = {
  rate: ["burst", "population", "rate_over_distance", "per_texel"],
  burst: ["rate", "population", "rate_over_distance", "per_texel"],
  population: ["rate", "burst", "rate_over_distance", "per_texel"],
  rate_over_distance: ["rate", "burst", "population", "per_texel"],
  area: ["area_image"],
  area_image: ["area"],
  per_texel: ["rate", "burst", "population", "rate_over_distance"],
  shape: ["texture"],
  color: ["palette", "gradient"],
  palette: ["color", "gradient"],
  gradient: ["color", "palette"],
  ribbon: ["beam"],
  beam: ["ribbon"],
  texture: ["shape"],
};
