/// The word that comes before a piece of a timing.
enum Link {
    case none, on, `in`, at, around, of, `for`, the, a, comma
    /// "by", "until", "every" and the like, after which a time must come.
    case limit
}

/// A part of a timing, such as "Friday" or "at 5".
struct Piece {
    /// How far its words alone show that it is a time.
    enum Certainty: Comparable {
        /// "5": only right beside another piece.
        case number
        /// "morning": only together with another piece.
        case weak
        /// "sat": also at the end of the sentence.
        case likely
        case sure
    }

    var timing: Timing
    var certainty: Certainty

    init(_ timing: Timing, _ certainty: Certainty) {
        self.timing = timing
        self.certainty = certainty
    }

    init(days: [DayWish], _ certainty: Certainty) { self.init(Timing(days: days), certainty) }
}
