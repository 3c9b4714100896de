struct Cardinal: Meaning {
    let value: Int
}

struct Ordinal: Meaning {
    let value: Int
}

/// "half an", "a couple of"
struct Amount: Meaning {
    let value: Double
}

/// "twice"
struct Times: Meaning {
    let count: Int
}

/// The first part of a year that is said in words.
struct Century: Meaning {
    let year: Int
}

struct TimeUnit: Meaning {
    let length: Length
    /// A single letter is a unit only when it is joined to a number, as in "3d".
    var isLetter = false
}

/// "weekly", "mornings"
struct Frequency: Meaning {
    let step: Length
    var part: DayPart?
}

/// A phrase for the present week or year.
struct ThisPeriod: Meaning {
    let length: Length
}

/// A day of the week, or a kind of day such as "workdays".
struct DayName: Meaning {
    enum Form {
        case full
        /// "sun", which is often another word.
        case short
        /// "Sundays", which says that it repeats.
        case plural
    }

    let wish: DayWish
    let form: Form
}

struct MonthName: Meaning {
    let number: Int
}

/// "tomorrow", "tonight", "in the morning", "noon" and the like, which are a whole piece of a timing.
struct TimeWord: Meaning {
    var daysAhead: Int?
    var weekday: Int?
    var part: DayPart?
    var clock: Clock?
    /// As the Opp language writes it.
    var sun: String?
    /// Whether it is a time wherever it stands, which "morning" alone is not.
    var isSure = true
}

/// "the evening before"
struct Eve: Meaning {
    let part: DayPart
}

/// A condition that one phrase says, such as "frost".
struct State: Meaning {
    enum Kind {
        case weather
        /// Weather of which one wants to be warned ahead.
        case hazard
        case moment
        case other
    }

    /// As the Opp language writes it.
    let when: String
    let kind: Kind
    /// Whether the phrase tells of its coming, as "stops raining" does.
    let isOnset: Bool

    init(_ when: String, _ kind: Kind, isOnset: Bool = false) {
        self.when = when
        self.kind = kind
        self.isOnset = isOnset
    }

    static let officeHours = State("(on weekdays and between 09:00 and 17:00)", .other)
    static let outsideOfficeHours = State("not " + officeHours.when, .other)
    static let frost = State("temperature below 0°C", .hazard)
    static let thaw = State("temperature above 0°C", .weather)
    static let cold = State("temperature below 5°C", .hazard)
    static let warm = State("temperature above 18°C", .weather)
    static let hot = State("temperature above 27°C", .hazard)
    static let calm = State("wind below 3m/s", .weather)
    static let windy = State("wind above 8m/s", .hazard)
    static let stormy = State("wind above 17m/s", .hazard)
    static let nice = State("(dry and daylight and wind below 8m/s)", .weather)
}

/// Something that is compared with a number, such as "wind".
struct Quantity: Meaning {
    enum Scale { case temperature, speed, plain }

    /// As the Opp language writes it.
    let name: String
    var scale = Scale.plain
    var isWeather = true

    static let temperature = Quantity(name: "temperature", scale: .temperature)
    static let wind = Quantity(name: "wind", scale: .speed)
}

struct QuantityUnit: Meaning {
    let symbol: String
    let scale: Quantity.Scale
}

/// A usual place, by the names under which the user may have saved it.
struct PlaceWord: Meaning {
    let names: [String]
}

/// A phrase that says both that one leaves, and which place.
struct Departure: Meaning {
    let place: PlaceWord
    /// Whether it needs no "when" before it.
    var isClause = false
}

/// A kind of place, as the map calls it.
struct PlaceKind: Meaning {
    let name: String
}

/// A phrase that stands for an option of the Opp language.
struct OptionWord: Meaning {
    let option: String

    static let nagging = OptionWord(option: "repeat every 15min up to 8 times")
}
