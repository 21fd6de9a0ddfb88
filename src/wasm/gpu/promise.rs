//! Futures as Promises.

use js_sys::{Promise, futures::future_to_promise};
use wasm_bindgen::JsValue;

use crate::Error;

/// A Promise of what `export` makes of an `answer`.
pub(super) fn promise<T, V: Into<JsValue>>(
    answer: impl Future<Output = Result<T, Error>> + 'static,
    export: impl FnOnce(T) -> V + 'static,
) -> Promise {
    future_to_promise(async move { Ok(export(answer.await?).into()) })
}

/// For a future that has no answer.
pub(super) fn signal(done: impl Future<Output = Result<(), Error>> + 'static) -> Promise {
    promise(done, |()| JsValue::UNDEFINED)
}
