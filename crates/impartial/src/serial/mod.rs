//! The `serde` feature. Without it, [`object!`] gives nothing.

#[cfg(feature = "serde")]
mod fields;
#[cfg(feature = "serde")]
mod forms;

#[cfg(feature = "serde")]
pub(crate) use fields::Fields;

/// Serialises a type as an object, whose fields the block gives to a `Fields`.
macro_rules! object {
    ($type:ty, |$this:ident, $fields:ident| $body:block) => {
        #[cfg(feature = "serde")]
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let $this = self;
                let mut $fields = $crate::serial::Fields(serializer.serialize_map(None)?);
                $body
                serde::ser::SerializeMap::end($fields.0)
            }
        }
    };
}
pub(crate) use object;
