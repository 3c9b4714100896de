import Bus
import Daemon
import Fetching
import HTTP
import Notation
import Settings
import Text

let usage = Usage(
    "sensor-http", summary: "Publishes fields of any JSON address as http/NAME", flags: Plugin.flags,
    details:
        "The settings http.NAME.url, http.NAME.FIELD (a JSON Pointer) and http.NAME.every (default: 10min) say which.")

Program.run(usage) { arguments in
    let pointer = Setting(declared: "http.NAME.FIELD") { text in
        guard text.hasPrefix("/") else { throw text.json.isNot(tr("a JSON Pointer, such as /current/pm25")) }
        return text
    }
    let hint = "not set up: run \"opp config set http.NAME.url\", and http.NAME.FIELD /pointer"
    let plugin = Plugin("http", checking: [pointer], hint: hint) { context in
        let values = try context.config.values(under: "http.") { $0 }
        return try values.filter { $0.name.hasSuffix(".url") }.map { key, url in
            let name = key.dropLast("url".count)
            let own = values.filter { $0.name.hasPrefix(name) }.map {
                (key: String($0.name.dropFirst(name.count)), value: $0.value)
            }
            let fields = own.filter { $0.key != "url" && $0.key != "every" }
            for field in fields { try pointer.check(field.value) }
            let interval = try own.first { $0.key == "every" }.map { try Literal.duration($0.value) } ?? .minutes(10)
            let request = Request(url, timeout: context.timeout)
            // A cached reading is known by this text, so its form must stay.
            let identity = "\(own.map { ($0.key, $0.value) })"
            return Source(
                "http/\(name.dropLast())", of: identity, every: interval,
                lasting: .seconds(3 * interval.seconds) + context.timeout
            ) { _ in
                guard !fields.isEmpty else {
                    throw Fault("no field is picked: run \"opp config set http.\(name)FIELD /pointer\"")
                }
                return try request.json { reply in
                    let data = fields.reduce(JSONObject()) {
                        $0.setting($1.key, to: reply.value(at: $1.value)?.asField)
                    }
                    guard !data.keys.isEmpty else {
                        throw Fault("it has no value at \(fields.map(\.value).listed("or"))")
                    }
                    return data
                }
            }
        }
    }
    try plugin.run(arguments)
}
