//! The GPU engine through its public interface.
