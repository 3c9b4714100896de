import Bus
import Text

/// What a newcomer is offered.
package struct ExampleOpp {
    package let name: String
    package let text: String
    package let when: String

    package static var all: [ExampleOpp] {
        [
            Self(
                name: tr("Go for a run"), text: tr("When it is dry, light, and you have 45 minutes."),
                when: "dry and daylight and free for 45min"),
            Self(
                name: tr("Take an umbrella"), text: tr("In the morning, if rain is on its way."),
                when: "at 07:30 and raining within the next 10h"),
            Self(
                name: tr("Hang out the washing"), text: tr("On a weekend with four dry hours ahead."),
                when: "on weekends and between 09:00 and 14:00 and dry for the next 4h"),
            Self(name: tr("Bins out"), text: tr("Every Tuesday evening."), when: "on tue and at 19:00"),
        ]
    }

    package var data: JSONObject { JSONObject(["name": name, "text": text, "when": when]) }
}
