import Bus
import Opps
import Settings

extension EngineSettings {
    /// The engine's settings as the user's configuration has them now.
    package init(_ config: Config) throws {
        let lastYear = Day(year: Day(containing: Timestamp.now.unixSeconds).date.year - 1, month: 1, day: 1)
        try self.init(
            zone: config.zone().trimmed(before: Instant(seconds: lastYear.startSeconds)), units: config.value(.units))
        language = try config.value(.language) == "en" ? nil : config.value(.language)
        rhythm.work = try config.value(.pomodoroLength)
        rhythm.shortBreak = try config.value(.shortBreak)
        rhythm.longBreak = try config.value(.longBreak)
        rhythm.setLength = try config.value(.setLength)
        rhythm.dayEnd = try config.value(.dayEnd)
        rhythm.setRest = try config.value(.setRest)
        rhythm.allowsPause = try config.value(.pause)
        sensesAlways = try config.value(.sensing) == .always
        weatherInterval = try config.value(.weatherInterval)
        isWeatherPinned = try config.given(Setting.weatherPlace) != nil || config.value(.weatherProvider) == .off
        routine.wakingHours = try config.value(.wakingHours)
        routine.lastCall = try config.value(.lastCall)
        routine.hasBriefing = try config.value(.briefing)
        planning.mostSuggestions = try config.value(.suggestions)
        planning.isLearning = try config.value(.learning)
        travel = try config.value(.travel)
        quietHours = try config.value(.quietHours)
        calendars = config.calendars.map { Topic.calendarPrefix + $0.name }
    }
}
