import Bus
import Glibc
import Linux
import Settings

/// Plays an alarm's sound.
enum Chime {
    private static let players = ["pw-play", "paplay", "aplay"]
    private static let rate = 22_050

    static var hasPlayer: Bool { players.contains { Programs.find($0) != nil } }

    /// `file` is the user's own sound, if they have one. Each player is tried in turn, since an installed one may
    /// have no server to play through.
    static func play(_ file: String?) throws {
        guard hasPlayer else {
            throw Fault("no sound: none of \(players.joined(separator: ", ")) is installed")
        }
        let path = file ?? Paths().folder(of: "notifier") + "/chime.wav"
        if file == nil, !Files.exists(path) { try Files.replace(path, with: wave) }
        let able = Self.players(of: path).filter { Programs.find($0) != nil }
        guard !able.isEmpty else {
            try play(nil)
            throw Fault("\(path) was not played: aplay plays only WAV files, and pw-play and paplay are not installed")
        }
        let script = able.map { "\($0) \"$1\" 2>/dev/null" }.joined(separator: " || ")
        try Programs.detach(["/bin/sh", "-c", script, "sh", path])
    }

    /// aplay would play any other format than WAV as noise.
    private static func players(of path: String) -> [String] {
        players.filter { $0 != "aplay" || path.lowercased().hasSuffix(".wav") }
    }

    /// Three rising notes, as a WAV file.
    private static var wave: [UInt8] {
        func bytes(_ value: Int, _ count: Int) -> [UInt8] {
            (0..<count).map { UInt8(truncatingIfNeeded: value >> (8 * $0)) }
        }
        let samples = (0..<rate * 3 / 2).flatMap { index in
            let notes = [659.3, 784.0, 1046.5].enumerated().map { number, pitch in
                let time = Double(index) / Double(rate) - 0.18 * Double(number)
                return time < 0 ? 0 : sin(2 * .pi * pitch * time) * exp(-5 * time)
            }
            return bytes(Int(notes.reduce(0, +) * 12_000), 2)
        }
        let format = [(16, 4), (1, 2), (1, 2), (rate, 4), (2 * rate, 4), (2, 2), (16, 2)].flatMap(bytes)
        let parts = [
            Array("RIFF".utf8), bytes(36 + samples.count, 4), Array("WAVEfmt ".utf8), format, Array("data".utf8),
        ]
        return parts.joined() + bytes(samples.count, 4) + samples
    }
}
