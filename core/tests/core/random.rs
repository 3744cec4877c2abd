use pyrotick::{Fx, Random};
use rand_core::{Rng, SeedableRng};

use crate::rig::*;

/// The published first values of SplitMix64 for the seed 1234567.
const PUBLISHED: [u64; 5] = [
    6_457_827_717_110_365_317,
    3_203_168_211_198_807_973,
    9_817_491_932_198_370_423,
    4_593_380_528_125_082_431,
    16_408_922_859_458_223_821,
];

#[test]
fn the_generator_is_splitmix64() {
    let mut random = Random::new(1_234_567);
    assert_eq!(PUBLISHED.map(|_| random.bits()), PUBLISHED);
    assert_eq!(Random::new(0).bits(), 0xe220_a839_7b1d_cdaf);
}

#[test]
fn the_rand_traits_give_the_same_sequence() {
    let mut random = Random::seed_from_u64(1_234_567);
    assert_eq!(random, Random::from_seed(1_234_567_u64.to_le_bytes()));
    assert_eq!(random.next_u64(), PUBLISHED[0]);
    let mut bytes = [0; 8];
    random.fill_bytes(&mut bytes);
    assert_eq!(bytes, PUBLISHED[1].to_le_bytes());
}

#[test]
fn draws_are_even_and_tell_nothing_of_each_other() {
    let mut random = Random::new(5);
    let draw =
        |_| [random.below(8).into(), random.between(7, -3).to_f64(), random.angle().to_degrees()];
    assert_even_together((0..50_000).map(draw), [[0.0, 8.0], [-3.0, 7.0], [0.0, 360.0]]);
}

#[test]
fn the_narrowest_and_widest_ranges_work() {
    let mut random = Random::new(5);
    assert_eq!((random.below(0), random.below(1), random.between(2, 2)), (0, 0, Fx::from(2)));
    assert_even((0..999).map(|_| random.between(Fx::MIN, Fx::MAX).to_f64()), -32_768.0, 32_768.0);
}
