//! The `serde` form of a type that has a notation.

/// If the calling crate's `serde` feature is on, writes the type as its `Display` text and reads it
/// with `FromStr`. `write` or `read` before the type gives only that half.
#[doc(hidden)]
#[macro_export]
macro_rules! serde_as_text {
    (write $type:ty) => {
        #[cfg(feature = "serde")]
        impl ::serde::Serialize for $type {
            fn serialize<S: ::serde::Serializer>(
                &self,
                serializer: S,
            ) -> ::std::result::Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }
    };
    (read $type:ty) => {
        #[cfg(feature = "serde")]
        impl<'de> ::serde::Deserialize<'de> for $type {
            fn deserialize<D: ::serde::Deserializer<'de>>(
                deserializer: D,
            ) -> ::std::result::Result<Self, D::Error> {
                let text = <String as ::serde::Deserialize>::deserialize(deserializer)?;
                text.parse().map_err(::serde::de::Error::custom)
            }
        }
    };
    ($type:ty) => {
        $crate::serde_as_text!(write $type);
        $crate::serde_as_text!(read $type);
    };
}
