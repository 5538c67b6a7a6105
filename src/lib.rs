//! Word error rate scoring.
