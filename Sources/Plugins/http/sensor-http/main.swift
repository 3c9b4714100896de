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

extension JSON {
    /// RFC 6901.
    func value(at pointer: String) -> JSON? {
        pointer.split(separator: "/", omittingEmptySubsequences: false).dropFirst().reduce(self) { value, step in
            switch value {
            case .object(let object): object[step.replacing("~1", with: "/").replacing("~0", with: "~").description]
            case .array(let elements): Int(step).flatMap { elements.indices.contains($0) ? elements[$0] : nil }
            default: nil
            }
        }
    }

    /// Many services put numbers in quotes, and an Opp can compare only a number.
    var asField: JSON? {
        switch self {
        case .string(let text):
            if case .number(let number) = try? JSON(parsing: text) {
                .number(number)
            } else {
                .string(text.shortened(to: 1000))
            }
        case .number, .bool: self
        case .null, .array, .object: nil
        }
    }
}

Program.run(usage) { arguments in
    let pointer = Setting(declared: "http.NAME.FIELD") { text in
        guard text.hasPrefix("/") else { throw text.json.isNot(tr("a JSON Pointer, such as /current/pm25")) }
        return text
    }
    let hint = "not set up: run \"opp config set http.NAME.url\", and http.NAME.FIELD /pointer"
    let plugin = Plugin("http", checking: [pointer], hint: hint) {
        context in
        let values = try context.config.values(under: "http.") { $0 }
        return try values.filter { $0.name.hasSuffix(".url") }.map { key, url in
            let name = key.dropLast("url".count)
            let own = values.filter { $0.name.hasPrefix(name) }.map {
                (String($0.name.dropFirst(name.count)), $0.value)
            }
            let fields = own.filter { $0.0 != "url" && $0.0 != "every" }
            for field in fields { try pointer.check(field.1) }
            let interval = try own.first { $0.0 == "every" }.map { try Literal.duration($0.1) } ?? .minutes(10)
            let request = Request(url, timeout: context.timeout)
            return Source(
                "http/\(name.dropLast())", of: "\(own)", every: interval,
                lasting: .seconds(3 * interval.seconds) + context.timeout
            ) { _ in
                guard !fields.isEmpty else {
                    throw Fault("no field is picked: run \"opp config set http.\(name)FIELD /pointer\"")
                }
                return try request.json { reply in
                    let data = fields.reduce(JSONObject()) { $0.setting($1.0, to: reply.value(at: $1.1)?.asField) }
                    guard !data.keys.isEmpty else { throw Fault("it has no value at \(fields.map(\.1).listed("or"))") }
                    return data
                }
            }
        }
    }
    try plugin.run(arguments)
}
