import Bus
import Glibc
import Text
import Zones

extension Zone {
    package static let systemFile = "/etc/localtime"

    private static var folder: String { Environment.value("TZDIR") ?? "/usr/share/zoneinfo" }

    /// The zone that `TZ` names, or else the machine's.
    package static func system() throws -> Zone {
        if let setting = getenv("TZ").map({ String(cString: $0) }) {
            let name = setting.hasPrefix(":") ? String(setting.dropFirst()) : setting
            do { return try name.isEmpty ? .utc : Zone(named: name) } catch { throw Fault("TZ: \(error)") }
        }
        guard let target = Files.resolved(systemFile) else { return .utc }
        let name = target.split(separator: "zoneinfo/").last.map(String.init) ?? target
        return try Zone(name: name, tzif: Files.bytes(at: systemFile, limit: 1 << 20))
    }

    /// A zone by its name, by the path of its file, or by its rules in POSIX form.
    package init(named name: String) throws {
        if name.hasPrefix("/") {
            try self.init(name: name, tzif: Files.bytes(at: name, limit: 1 << 20))
        } else if let zone = Zone(fromTzdata: name) ?? Zone(posix: name) ?? (name.folded == "utc" ? .utc : nil) {
            self = zone
        } else {
            let areas = ((try? Files.names(in: Self.folder)) ?? []).filter { $0.first?.isUppercase == true }
            let names = areas.flatMap { area in
                (try? Files.names(in: "\(Self.folder)/\(area)"))?.map { "\(area)/\($0)" } ?? [area]
            }
            let match = names.first { $0.lastPathPart.folded == name.folded } ?? name.closest(among: names)
            let hint = match.map { tr("did you mean \"\($0)\"?") } ?? tr("use a name such as Europe/Stockholm")
            throw Fault(tr("there is no time zone \"\(name)\" in \(Self.folder); \(hint)"))
        }
    }

    /// Only a zone of the system's tzdata, so the name may come from anywhere.
    package init?(fromTzdata name: String) {
        guard !name.split(separator: "/").contains(".."), !name.utf8.contains(0),
            let zone = try? Zone(name: name, tzif: Files.bytes(at: "\(Self.folder)/\(name)", limit: 1 << 20))
        else { return nil }
        self = zone
    }
}
