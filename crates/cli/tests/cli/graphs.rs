//! `graph`, `lp` and `timetable`.
