import Bus
import Notation
import Text
import Zones

package protocol AnySetting: Sendable {
    var key: String { get }
    var help: String { get }
    var fallback: String? { get }
    /// Kept in `secrets`, and never shown.
    var isSecret: Bool { get }
    func check(_ text: String) throws
}

extension AnySetting {
    /// The environment variable that overrides it.
    package var variable: String {
        "OPP_" + key.uppercased().map { $0.isLetter || $0.isNumber ? String($0) : "_" }.joined()
    }
}

package struct Setting<Value>: AnySetting {
    package let key: String
    private let makeHelp: @Sendable () -> String
    package let fallback: String?
    package let isSecret: Bool
    package let read: @Sendable (String) throws -> Value

    init(
        _ key: String, _ help: @autoclosure @escaping @Sendable () -> String, default fallback: String? = nil,
        isSecret: Bool = false,
        read: @escaping @Sendable (String) throws -> Value
    ) {
        self.key = key
        makeHelp = help
        self.fallback = fallback
        self.isSecret = isSecret
        self.read = read
    }

    /// Put into words only when asked for, since the language is itself a setting.
    package var help: String { makeHelp() }

    package func check(_ text: String) throws { _ = try read(text) }
}

/// The core's settings, in the order of `opp config` and docs/configuration.md.
package let coreSettings: [any AnySetting] = [
    Setting.location, Setting.gpsd, Setting.gpsdSilence, Setting.weatherProvider, Setting.weatherKey,
    Setting.weatherContact, Setting.weatherPlace, Setting.weatherInterval, Setting.weatherURL, Setting.townsURL,
    Setting.geocoderURL,
    Setting.addresses,
    Setting.googleClient, Setting.googleSecret, Setting.googleURL, Setting.sensing, Setting.history, Setting.wifiOnly,
    Setting.httpTimeout, Setting.userAgent,
    Setting.channels, Setting.ntfy, Setting.ntfyToken, Setting.ntfyClears, Setting.command,
    Setting.holidays, Setting.wakingHours, Setting.lastCall, Setting.briefing, Setting.suggestions, Setting.learning,
    Setting.planFile, Setting.travel,
    Setting.snooze, Setting.quietHours, Setting.units, Setting.language, Setting.timezone, Setting.pomodoroLength,
    Setting.shortBreak, Setting.longBreak, Setting.setLength, Setting.sound, Setting.workEnd, Setting.dayEnd,
    Setting.workStart, Setting.lunch, Setting.setRest, Setting.pause,
]

extension Setting<LocationSource> {
    package static let location = Self(
        "location", tr("where you are: geoclue, gpsd, or a place's name or LAT,LON for a machine that stays put"),
        read: LocationSource.init)
}

extension Setting<HostAndPort> {
    package static let gpsd = Self(
        "location.gpsd", tr("where gpsd listens"), default: "localhost:2947", read: HostAndPort.init)
}

extension Setting<Whereabouts> {
    package static let weatherPlace = Self(
        "weather.place", tr("a place's name or LAT,LON to use in place of your location"), read: Whereabouts.init)
}

extension Setting<WeatherService> {
    package static let weatherProvider = Self(
        "weather.provider", WeatherService.choices, default: "open-meteo", read: WeatherService.init(typed:))
}

extension Setting<String> {
    package static let weatherKey = Self("weather.key", tr("the provider's API key"), isSecret: true) { $0.trimmed }

    package static let weatherContact = Self(
        "weather.contact", tr("your mail address or site, which MET Norway asks for")
    ) { text in
        guard text.trimmed.contains("."),
            text.trimmed.allSatisfy({ $0.isASCII && !$0.isWhitespace && !"()".contains($0) }), text.count <= 200
        else {
            throw text.json.isNot(tr("a mail address or the address of a site"))
        }
        return text.trimmed
    }
    package static let weatherURL = url("weather.url", tr("the provider's base URL, if not its usual one"))
    package static let userAgent = Self("http.user-agent", tr("what calendar feeds are told that this program is")) {
        $0
    }
    package static let townsURL = url("weather.towns-url", tr("the base URL for looking up towns, if not weather.url"))
    package static let geocoderURL = url("geocoder.url", tr("a Nominatim-compatible server, for street addresses"))
    package static let googleClient = Self("google.client-id", tr("your OAuth client at Google")) { $0 }
    package static let googleSecret = Self("google.client-secret", tr("that client's secret"), isSecret: true) { $0 }
    package static let googleURL = url("google.url", tr("one base URL in place of Google's own"))

    package static let language = Self("language", tr("a language's code, or auto for the locale's"), default: "auto") {
        text in
        guard let language = text.folded == "auto" ? Catalogue.systemLanguage : Catalogue.language(for: text) else {
            throw text.json.isNot((["auto"] + Catalogue.languages).listed(tr("or")))
        }
        return language
    }

    static func url(_ key: String, _ help: @autoclosure @escaping @Sendable () -> String) -> Self {
        Self(key, help(), read: Literal.url)
    }
}

extension Setting<Span> {
    package static let gpsdSilence = duration(
        "location.timeout", tr("how long gpsd or GeoClue may give no fix"), default: "30s")
    package static let weatherInterval = duration("weather.every", tr("time between weather fetches"), default: "10min")
    package static let httpTimeout = duration("http.timeout", tr("how long a fetch may take"), default: "20s")
    package static let snooze = duration("snooze", tr("how long Later or Snooze puts an alert off"), default: "10min")

    package static let history = Self("history", tr("how long readings are kept, or off"), default: "30d") {
        try $0.folded == "off" ? .zero : Literal.duration($0)
    }

    static func duration(
        _ key: String, _ help: @autoclosure @escaping @Sendable () -> String, default fallback: String
    ) -> Self {
        Self(key, help(), default: fallback, read: Literal.interval)
    }
}

extension Setting<[ChannelName]> {
    package static let channels = Self(
        "notifier.to", tr("where alerts go: any of \(Plugins(Paths()).channelChoices)"), default: "journal,desktop"
    ) { text in
        let words = text.split { $0 == "," || $0.isWhitespace }.map(String.init)
        guard !words.isEmpty else { throw Fault(tr("name at least one of \(Plugins(Paths()).channelChoices)")) }
        return try Set(words.map(ChannelName.init(typed:))).sorted()
    }
}

extension Setting<SensingMode> {
    package static let sensing = Self(
        "sensing", tr("when sensors work: on-demand, or always for a full history"), default: "on-demand",
        read: SensingMode.init(typed:))
}

extension Setting<Units> {
    package static let units = Self(
        "units", tr("\(Units.choices), in alerts"), default: "metric", read: Units.init(typed:))
}

extension Setting<Zone> {
    package static let timezone = Self("timezone", tr("a zone's name, if not the machine's"), read: Zone.init(named:))
}

extension Setting<[String]> {
    package static let addresses = Self(
        "addresses", tr("your mail addresses; invitations that they declined are left out")
    ) { text in
        try text.split { ",;".contains($0) || $0.isWhitespace }.map {
            guard $0.contains("@") else { throw String($0).json.isNot(tr("a mail address")) }
            return String($0)
        }
    }
}

extension Setting<Bool> {
    package static let wifiOnly = flag(
        "wifi-only", tr("fetch nothing over a mobile or metered connection"), default: "off")

    static func flag(
        _ key: String, _ help: @autoclosure @escaping @Sendable () -> String, default fallback: String
    ) -> Self {
        Self(key, help(), default: fallback, read: Literal.flag)
    }
}

extension Setting<DailyHours?> {
    package static let quietHours = Self(
        "quiet-hours", tr("when Opps wait, such as 22:00-07:00"), default: "off", read: Literal.hoursOrOff)
}
