import Bus
import Opps
import Testing

struct StoredStateTests {
    private func state(remembering memory: String) throws -> OppState {
        try OppState(data: OppState.fresh.data.setting("memory", to: JSON(parsing: memory)))
    }

    @Test(arguments: [
        #"{"nearby":{},"occurrences":[null,20878],"spells":[]}"#,
        """
        {"delays":{"0":["2027-03-01T08:00:00Z"],"2":[]},"departures":{"a":"2027-03-01T09:00:00Z"},\
        "lingersUntil":"2027-03-01T10:00:00Z","nearby":{"a":true,"b":false},"occurrences":[],\
        "spells":[{"falseUntil":"2027-03-01T07:00:00Z","holes":[],"isFalse":false}]}
        """,
    ])
    func aMemoryIsWrittenAsItWasRead(memory: String) throws {
        #expect(try state(remembering: memory).data["memory"]?.description == memory)
    }
}
