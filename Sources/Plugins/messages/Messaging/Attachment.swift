import Bus
import Text

package struct Attachment: Sendable {
    /// By the endings of their names.
    private static let types = [
        "jpg": "image/jpeg", "jpeg": "image/jpeg", "png": "image/png", "gif": "image/gif", "webp": "image/webp",
        "mp3": "audio/mpeg", "amr": "audio/amr",
        "m4a": "audio/mp4", "ogg": "audio/ogg", "wav": "audio/wav", "mp4": "video/mp4", "3gp": "video/3gpp",
        "webm": "video/webm",
    ]

    package var id = 0
    package let name: String
    package let type: String
    package var size: Int
    /// Empty until it is asked for.
    package var bytes: [UInt8]

    /// Neither its name nor its type is trusted: what is not a known picture, sound or video is only data.
    package init(name: String, type: String? = nil, bytes: [UInt8]) {
        let plain = (name.split { "/\\".contains($0) }.last ?? "").filter { !"<>\"".contains($0) }.printable.trimmed
            .drop { $0 == "." }
        let claimed = type?.prefix { $0 != ";" }.lowercased()
        self.type =
            Self.types.values.first { $0 == claimed } ?? Self.types[
                plain.split(separator: ".").last?.lowercased() ?? ""] ?? "application/octet-stream"
        self.name = plain.isEmpty ? "attachment" : String(plain.unicodeScalars.suffix(50))
        self.bytes = bytes
        size = bytes.count
    }

    package var isMedia: Bool { !type.hasPrefix("application/") }
    package var data: JSONObject { JSONObject(["id": id, "name": name, "type": type, "size": size]) }
}
