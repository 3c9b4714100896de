// swift-tools-version: 6.0
import PackageDescription

let systemLibraries = [
    "CLinux", "CSystemd", "CSQLite", "CCurl", "CIcal", "CExpat", "CCrypto", "CMicrohttpd", "CZstd", "CGumbo",
    "CMosquitto", "CCrypt", "CResolver",
]

let modules: [String: [String]] = [
    "Text": ["CLinux"],
    "Bus": ["Text", "CSimdjson"],
    "Zones": ["Bus"],
    "Notation": ["Bus"],
    "Pomodoro": ["Zones"],
    "Opps": ["Notation", "Pomodoro"],
    "Daemon": ["Notation", "Zones", "CSystemd", "CMemory"],
    "SQLite": ["Bus", "CSQLite"],
    "Store": ["Opps", "Daemon", "SQLite", "CZstd"],
    "HTTP": ["Daemon", "CCurl"],
    "HTTPServer": ["Daemon", "CMicrohttpd"],
    "DBus": ["Daemon"],
    "ICalendar": ["Daemon", "CIcal"],
    "XML": ["Bus", "CExpat"],
    "Crypto": ["CCrypto"],
    "MQTT": ["Daemon", "CMosquitto"],
    "OAuth": ["HTTP", "HTTPServer", "Crypto"],
    "Geocoding": ["HTTP"],
    "Sensing": ["DBus", "Pomodoro"],
    "Fetching": ["Sensing", "HTTP"],
    "HTML": ["Text", "CGumbo"],
    "MIME": ["Bus", "HTML", "CGMime"],
    "Desktop": ["DBus"],
    "Messaging": ["Daemon", "SQLite", "CPhoneNumber"],
    "Postbox": ["Client", "OAuth", "MIME", "XML", "CResolver"],
    "Client": ["Store"],
    "Commands": ["Client"],
    "Syncing": ["Client", "OAuth"],
]

let core: [String: [String]] = [
    "bus-hub": ["Daemon"],
    "evaluator": ["Store"],
    "notifier": ["Desktop", "HTTP", "Crypto"],
    "opp": ["Commands", "Desktop", "Geocoding", "OAuth"],
    "sensor-calendar": ["Sensing", "OAuth", "ICalendar", "XML"],
    "sensor-location": ["Sensing"],
    "sensor-weather": ["Sensing", "HTTP"],
]

let plugins: [String: [String]] = [
    "account": ["Syncing", "Sensing"],
    "bridge-mqtt": ["MQTT", "Client"],
    "mail": ["Postbox", "Sensing"],
    "messages": ["Messaging", "Desktop", "Sensing", "Crypto"],
    "opp-account": ["Commands", "Syncing"],
    "opp-friend": ["Commands", "Syncing"],
    "opp-mail": ["Commands", "Postbox"],
    "opp-sms": ["Commands", "Messaging"],
    "opp-sync": ["Commands", "Syncing"],
    "sensor-events": ["Fetching", "ICalendar"],
    "sensor-http": ["Fetching"],
    "sensor-places": ["Fetching"],
    "sensor-shop": ["Fetching", "HTML"],
    "sensor-snow": ["Fetching"],
    "server": ["SQLite", "OAuth", "CCrypt"],
    "web": ["Client", "Geocoding", "HTTPServer"],
]

let tests: [String: [String]] = [
    "BusTests": [],
    "ICalendarTests": ["ICalendar"],
    "OppsTests": [],
    "PipelineTests": ["Store", "Geocoding", "Resources"],
    "PropertyTests": ["Store", "ICalendar", "XML", "Geocoding", "Sensing"],
    "ZonesTests": [],
]

/// These and all that they use. SwiftPM rebuilds a target only when a module that it names has changed, which would
/// leave it with an old layout of a type from further down.
func needing(_ names: [String]) -> [Target.Dependency] { all(names).sorted().map { .target(name: $0) } }

func all(_ names: [String]) -> Set<String> { names.reduce(Set(names)) { $0.union(all(modules[$1] ?? [])) } }

let support = ["Opps", "Daemon"]
var targets: [Target] = [
    .target(name: "CSimdjson", path: "Sources/SystemLibraries/CSimdjson", linkerSettings: [.linkedLibrary("simdjson")]),
    .systemLibrary(name: "CGMime", path: "Sources/SystemLibraries/CGMime", pkgConfig: "gmime-3.0"),
    .target(
        name: "CPhoneNumber", path: "Sources/SystemLibraries/CPhoneNumber",
        linkerSettings: [.linkedLibrary("phonenumber")]),
    .target(name: "CMemory", path: "Sources/SystemLibraries/CMemory"),
    .target(name: "Resources", resources: [.copy("locale"), .copy("web"), .copy("site")]),
    .target(name: "TestSupport", dependencies: needing(support), path: "Tests/TestSupport"),
]
targets += systemLibraries.map { .systemLibrary(name: $0, path: "Sources/SystemLibraries/\($0)") }
targets += modules.map { .target(name: $0, dependencies: needing($1)) }
targets += core.merging(plugins) { $1 }.map { .executableTarget(name: $0, dependencies: needing($1)) }
targets += tests.map { .testTarget(name: $0, dependencies: needing($1 + support + ["TestSupport"])) }

if Context.environment["OPP_PLUGINS"] == "no" {
    let wanted = all(core.values.flatMap { $0 } + ["Resources"]).union(core.keys)
    targets.removeAll { !wanted.contains($0.name) }
}

let package = Package(
    name: "Opportunity", products: [.library(name: "Bus", targets: ["Bus"])],
    targets: targets.sorted { $0.name < $1.name },
    cxxLanguageStandard: .cxx17)
