import Bus
import Notation
import Pomodoro
import Zones

/// The settings that bear on alerts and demand. They reach the engine as a line, so a recording has them.
package struct EngineSettings: Sendable, Equatable, Codable {
    package var zone: Zone
    package var units: Units
    /// Nil is English.
    package var language: String?
    package var rhythm = Rhythm()
    package var quietHours: DailyHours?
    /// The topics of the calendars that are set up. `free` is unknown until each has been read.
    package var calendars: [String] = []
    package var sensesAlways = false
    package var weatherInterval = Span.minutes(10)
    /// The weather is for one place, wherever the user is.
    package var isWeatherPinned = false

    /// Nil where it is the usual one, as in all that the first release stored.
    private var ownRoutine: Routine?

    package var routine: Routine {
        get { ownRoutine ?? Routine() }
        set { ownRoutine = newValue == Routine() ? nil : newValue }
    }

    /// Nil where they are the usual ones.
    private var ownPlanning: PlanSettings?

    package var planning: PlanSettings {
        get { ownPlanning ?? PlanSettings() }
        set { ownPlanning = newValue == PlanSettings() ? nil : newValue }
    }

    /// Nil where it is the usual one.
    private var ownTravel: TravelMode?

    package var travel: TravelMode {
        get { ownTravel ?? .car }
        set { ownTravel = newValue == .car ? nil : newValue }
    }

    package init(zone: Zone, units: Units = .metric) {
        self.zone = zone
        self.units = units
    }

    /// Settings from a log need not be ones that a user could have made.
    func validate() throws {
        try zone.validate()
        try routine.validate()
        guard rhythm.work > .zero, rhythm.setLength > 0 else {
            throw Fault("a Pomodoro and its set must have a length")
        }
    }
}

package struct PlanSettings: Sendable, Equatable, Codable {
    /// The most in a day, for things that are not due that day or the next.
    package var mostSuggestions = 6
    package var isLearning = true
}
