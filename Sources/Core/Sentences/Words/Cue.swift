/// What a word or a phrase of some language can stand for.
protocol Meaning: Sendable {}

/// The small words that the grammar goes by. Each is named after an English one.
enum Cue: Meaning, CaseIterable {
    // Joining words.
    case and, or, but, comma, dash, through, of, on, `in`, at, around, `for`, the, a, my

    // Numbers and lengths.
    case ordinalEnding, andAHalf, more, minus, times, per

    // The clock.
    case am, pm, oclock, sharp, past, to, half, quarter, oh, hourMark

    // Days.
    case this, next, coming, last, toTheLast, start, middle, end, inMonth, later, fromNow, ago, after, before

    // Repeats and their limits.
    case every, other, starting, from, between, until, by, within, upTo, atMost, except, best, anytime, dayAndNight

    // Chores, lengths, warnings, and words that point back.
    case preferably, untilDone, untilI, there, it, again, since, lastDone, haveNot, takes, warn, event, begins, ends

    // Other words for a warning, which count only at the end of a clause: "with a day's notice".
    case headsUp, with, notice

    // Conditions.
    case when, whenever, `if`, unless, filler, will, has, not, above, below, degrees, rained, weather, outside, free,
        theLast, aWhile

    // Places.
    case me, arrive, leave, near, away, atPlace, any, open, isOpen

    // Asking to be reminded.
    case remind, make, reminder, new, recurring, intend, about, polite

    /// The "in" of "in ten minutes".
    case ahead
    /// After one of these, "if" and "when" begin a question that belongs to the name.
    case asks
    /// The same holds one word later, as in "ask Sam if".
    case asksSomeone
    /// A number that comes before one of these counts something, and is no time of day.
    case counted
    /// After one of these, "at" tells of no time or place.
    case looks
    /// These tell of a time in a way that the grammar cannot use, such as a time zone or "yesterday".
    case vague
    /// A name with one of these says which half of the day "at 7" is in.
    case morningHint, eveningHint
}
