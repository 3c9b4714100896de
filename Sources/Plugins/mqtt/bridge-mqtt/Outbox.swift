import Bus

/// A line's place among all that one bridge has sent since it started.
struct Serial: Payload {
    let sender: String
    /// When that bridge started, in milliseconds.
    let run: Int
    var number: Int
}

extension Serial {
    init(data: JSONObject) throws {
        try self.init(sender: data.required("sender"), run: data.required("run"), number: data.required("number"))
    }
    var data: JSONObject { JSONObject(["sender": sender, "run": run, "number": number]) }
}

/// The lines that have been sent lately. A broker that restarts forgets what it had acknowledged, so they are kept
/// for receivers to ask for.
struct Outbox {
    struct Entry {
        let number: Int
        let topic: String
        let payload: [UInt8]
    }

    private static let limit = (lines: 20_000, bytes: 32 << 20)

    private(set) var latest: Serial
    private var entries: ArraySlice<Entry> = []
    private var bytes = 0
    private var state: [String: (line: Line, entry: Entry)] = [:]
    /// The broker has had all up to this one.
    var acknowledged = 0

    init(sender: String) {
        let now = Timestamp.now
        latest = Serial(sender: sender, run: now.unixSeconds * 1000 + now.nanoseconds / 1_000_000, number: 0)
    }

    var oldest: Int { entries.first?.number ?? latest.number + 1 }

    /// Nil for state that it has already, as a hub repeats after a reconnection.
    mutating func add(_ line: Line) -> Entry? {
        guard state[line.topic]?.line != line else { return nil }
        latest.number += 1
        let fields = ((try? JSONObject(json: line.json)) ?? [:]).setting("serial", to: latest.json)
        let entry = Entry(number: latest.number, topic: line.topic, payload: Array(fields.json.description.utf8))
        entries.append(entry)
        bytes += entry.payload.count
        while entries.count > Self.limit.lines || bytes > Self.limit.bytes {
            bytes -= entries.removeFirst().payload.count
        }
        if !Topic.isEvent(line.topic),
            (state[line.topic]?.line.at ?? .now) <= (line.at ?? .now) || state[line.topic] == nil
        {
            state[line.topic] = (line, entry)
        }
        return entry
    }

    func entries(from number: Int) -> ArraySlice<Entry> { entries.dropFirst(max(0, number - oldest)) }

    func isPresentState(_ entry: Entry) -> Bool { state[entry.topic]?.entry.number == entry.number }

    /// What a broker needs after a reconnection: the state that it may have forgotten, and what it never got.
    var backlog: [Entry] {
        let start = max(acknowledged + 1, oldest)
        return state.values.map(\.entry).filter { $0.number < start }.sorted { $0.number < $1.number }
            + entries(from: start)
    }
}
