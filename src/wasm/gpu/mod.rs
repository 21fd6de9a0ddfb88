//! The boundary of the GPU engine. `www/lib/gpu` gives it its public face.
//!
//! An ordinary [`Engine`](super::engine::Engine) holds the host's world, and answers most calls. A `Device` takes that
//! engine in those that concern the liquid. Such a call is queued before it returns, and its Promise only waits.

mod device;
mod drawing;
mod edits;
mod promise;
mod queries;
