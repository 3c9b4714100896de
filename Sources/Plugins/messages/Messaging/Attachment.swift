import Bus
import Text

package struct Attachment: Sendable {
    /// By the endings of their names.
    private static let types = [
        "jpg": "image/jpeg", "jpeg": "image/jpeg", "png": "image/png", "gif": "image/gif", "webp": "image/webp",
        "mp3": "audio/mpeg", "amr": "audio/amr",
        "m4a": "audio/mp4", "ogg": "audio/ogg", "wav": "audio/wav", "mp4": "video/mp4", "3gp": "video/3gpp",
        "webm": "video/webm", "vcf": "text/vcard",
    ]
    /// Other names that phones give them.
    private static let aliases = ["image/jpg": "image/jpeg", "text/x-vcard": "text/vcard", "audio/mp3": "audio/mpeg"]

    package var id = 0
    package let name: String
    package let type: String
    package var size: Int
    /// How many Unicode scalars of the message's text come before it.
    package var position = 0
    /// Empty until it is asked for.
    package var bytes: [UInt8]

    /// Neither its name nor its type is trusted: what is not a known picture, sound, video or card is only data.
    package init(name: String, type: String? = nil, bytes: [UInt8]) {
        let plain = (name.split { "/\\".contains($0) }.last ?? "").filter { !"<>\"".contains($0) }.printable.trimmed
            .drop { $0 == "." }
        let claimed = type.map { $0.prefix { $0 != ";" }.lowercased() }.map { Self.aliases[$0] ?? $0 }
        let byName = Self.types[plain.split(separator: ".").dropFirst().last?.lowercased() ?? ""]
        let known = Self.types.values.first { $0 == claimed } ?? byName
        let ending = byName == nil ? Self.types.filter { $0.value == known }.keys.max().map { "." + $0 } : nil
        self.type = known ?? "application/octet-stream"
        self.name = String(((plain.isEmpty ? "attachment" : plain) + (ending ?? "")).unicodeScalars.suffix(50))
        self.bytes = bytes
        size = bytes.count
    }

    package var isMedia: Bool { ["image/", "audio/", "video/"].contains(where: type.hasPrefix) }
    package var data: JSONObject {
        JSONObject(["id": id, "name": name, "type": type, "size": size, "position": position])
    }
}
