import Bus
import CSystemd
import EventLoop

/// A value in a D-Bus message.
package indirect enum DBusValue: Equatable, Sendable {
    case byte(UInt8)
    case bool(Bool)
    case int32(Int32)
    case uint32(UInt32)
    case int64(Int64)
    case uint64(UInt64)
    case double(Double)
    case string(String)
    case path(String)
    case variant(DBusValue)
    case array(of: String, [DBusValue])
    case entry(DBusValue, DBusValue)
    case structure([DBusValue])

    package static func strings(_ texts: [String]) -> DBusValue { .array(of: "s", texts.map(string)) }

    package static func bytes(_ bytes: [UInt8]) -> DBusValue { .array(of: "y", bytes.map(byte)) }

    /// An `a{sv}`.
    package static func properties(_ pairs: [(String, DBusValue)]) -> DBusValue {
        .array(of: "{sv}", pairs.map { .entry(.string($0), .variant($1)) })
    }

    /// The value itself, or what is in it if it is a variant.
    package var unwrapped: DBusValue { if case .variant(let inner) = self { inner.unwrapped } else { self } }

    package var text: String? {
        switch unwrapped {
        case .string(let text), .path(let text): text
        default: nil
        }
    }

    package var number: Int? {
        switch unwrapped {
        case .byte(let value): Int(value)
        case .int32(let value): Int(value)
        case .uint32(let value): Int(value)
        case .int64(let value): Int(value)
        case .uint64(let value): Int(exactly: value)
        default: nil
        }
    }

    package var bytes: [UInt8] { elements.compactMap { if case .byte(let value) = $0 { value } else { nil } } }

    package var elements: [DBusValue] {
        switch unwrapped {
        case .array(_, let elements), .structure(let elements): elements
        case .entry(let key, let value): [key, value]
        default: []
        }
    }

    /// The value under a key of a dictionary.
    package subscript(key: String) -> DBusValue? {
        elements.first { $0.elements.first?.text == key }?.elements.last?.unwrapped
    }

    private var signature: String {
        switch self {
        case .byte: "y"
        case .bool: "b"
        case .int32: "i"
        case .uint32: "u"
        case .int64: "x"
        case .uint64: "t"
        case .double: "d"
        case .string: "s"
        case .path: "o"
        case .variant: "v"
        case .array(let element, _): "a" + element
        case .entry(let key, let value): "{\(key.signature)\(value.signature)}"
        case .structure(let fields): "(\(fields.map(\.signature).joined()))"
        }
    }

    func append(to message: OpaquePointer?) throws {
        let action = "build a D-Bus message"
        func basic(_ value: some BitwiseCopyable) throws {
            try checkSystemd(
                action, withUnsafePointer(to: value) { sd_bus_message_append_basic(message, code(signature), $0) })
        }
        func container(_ type: String, _ contents: String, _ values: [DBusValue]) throws {
            try checkSystemd(action, sd_bus_message_open_container(message, code(type), contents))
            for value in values { try value.append(to: message) }
            try checkSystemd(action, sd_bus_message_close_container(message))
        }
        switch self {
        case .byte(let value): try basic(value)
        case .bool(let value): try basic(Int32(value ? 1 : 0))
        case .int32(let value): try basic(value)
        case .uint32(let value): try basic(value)
        case .int64(let value): try basic(value)
        case .uint64(let value): try basic(value)
        case .double(let value): try basic(value)
        case .string(let text), .path(let text):
            // sd-bus refuses a whole message for one noncharacter.
            let valid = String(
                String.UnicodeScalarView(text.unicodeScalars.filter { !$0.properties.isNoncharacterCodePoint }))
            try checkSystemd(action, sd_bus_message_append_basic(message, code(signature), valid))
        case .variant(let inner): try container("v", inner.signature, [inner])
        case .array(let element, let values): try container("a", element, values)
        case .entry(let key, let value): try container("e", key.signature + value.signature, [key, value])
        case .structure(let fields): try container("r", fields.map(\.signature).joined(), fields)
        }
    }

    /// The values that are left in a message or container. Those of other types than the above are passed over.
    static func readAll(from message: OpaquePointer?) -> [DBusValue] {
        var values: [DBusValue] = []
        var type: CChar = 0
        var contents: UnsafePointer<CChar>?
        func basic<Value: BitwiseCopyable>(_ empty: Value) -> Value {
            var value = empty
            _ = withUnsafeMutablePointer(to: &value) { sd_bus_message_read_basic(message, type, $0) }
            return value
        }
        func text() -> String { basic(UnsafePointer<CChar>?.none).map { String(cString: $0) } ?? "" }
        func inside() -> [DBusValue] {
            sd_bus_message_enter_container(message, type, contents)
            defer { sd_bus_message_exit_container(message) }
            return readAll(from: message)
        }
        while sd_bus_message_peek_type(message, &type, &contents) > 0 {
            switch Unicode.Scalar(UInt8(truncatingIfNeeded: type)) {
            case "y": values.append(.byte(basic(0)))
            case "b": values.append(.bool(basic(Int32(0)) != 0))
            case "i": values.append(.int32(basic(0)))
            case "u": values.append(.uint32(basic(0)))
            case "x": values.append(.int64(basic(0)))
            case "t": values.append(.uint64(basic(0)))
            case "d": values.append(.double(basic(0)))
            case "s": values.append(.string(text()))
            case "o": values.append(.path(text()))
            case "v": values += inside().map(variant)
            case "a": values.append(.array(of: contents.map { String(cString: $0) } ?? "", inside()))
            case "r": values.append(.structure(inside()))
            case "e":
                let pair = inside()
                if pair.count == 2 { values.append(.entry(pair[0], pair[1])) }
            default:
                guard sd_bus_message_skip(message, nil) >= 0 else { return values }
            }
        }
        return values
    }
}

private func code(_ type: String) -> CChar { CChar(truncatingIfNeeded: type.utf8.first ?? 0) }
