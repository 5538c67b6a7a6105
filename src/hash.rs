//! The hasher of every table whose keys the input decides.

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use foldhash::fast::RandomState;
#[cfg(target_arch = "wasm32")]
pub(crate) use seeded::{RandomState, seed};

pub(crate) type HashMap<K, V> = std::collections::HashMap<K, V, RandomState>;

/// foldhash draws its seeds from addresses and the clock. WebAssembly has fixed addresses and no
/// clock, so anyone could work out words that collide. There the host gives the seed.
#[cfg(target_arch = "wasm32")]
mod seeded {
    use std::hash::BuildHasher;
    use std::sync::OnceLock;

    use foldhash::SharedSeed;
    use foldhash::fast::{FoldHasher, SeedableRandomState};

    static SEED: OnceLock<SharedSeed> = OnceLock::new();

    /// The first call decides, since tables may already depend on it.
    pub(crate) fn seed(random: u64) -> &'static SharedSeed {
        SEED.get_or_init(|| SharedSeed::from_u64(random))
    }

    #[derive(Clone, Debug)]
    pub(crate) struct RandomState(SeedableRandomState);

    impl Default for RandomState {
        fn default() -> Self {
            // Tables differ too, or copying one into another would crowd its keys together.
            let own = foldhash::fast::RandomState::default().hash_one(0_u8);
            let shared = seed(0);
            let secret = SeedableRandomState::with_seed(own, shared).hash_one(own);
            Self(SeedableRandomState::with_seed(secret, shared))
        }
    }

    impl BuildHasher for RandomState {
        type Hasher = FoldHasher<'static>;

        #[inline(always)]
        fn build_hasher(&self) -> Self::Hasher {
            self.0.build_hasher()
        }
    }
}
