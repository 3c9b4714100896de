// swift-tools-version: 6.0
import Foundation
import PackageDescription

/// The folders of `Sources`, each with the modules that its files import. A name in lower case is a program.
let core: [String: [String]] = [
    "bus-hub": ["Bus", "Daemon", "Text"],
    "evaluator": ["Bus", "Daemon", "Opps", "Pomodoro", "Store", "Text", "Zones"],
    "notifier": ["Bus", "CSystemd", "Crypto", "Daemon", "Desktop", "HTTP", "Text", "Zones"],
    "opp": [
        "Bus", "Client", "Commands", "Daemon", "Desktop", "Geocoding", "HTTP", "Notation", "OAuth", "Opps", "Pomodoro",
        "Store", "Text", "Zones",
    ],
    "sensor-calendar": ["Bus", "Daemon", "HTTP", "ICalendar", "OAuth", "Sensing", "Text", "XML", "Zones"],
    "sensor-location": ["Bus", "DBus", "Daemon", "Notation", "Sensing"],
    "sensor-weather": ["Bus", "Daemon", "HTTP", "Notation", "Sensing", "Text"],
    "Bus": ["CSimdjson", "Text"],
    "Core/Client": ["Bus", "Daemon", "Notation", "Opps", "Pomodoro", "Store", "Text", "Zones"],
    "Core/Notation": ["Bus", "Text"],
    "Core/Opps": ["Bus", "Notation", "Pomodoro", "Text", "Zones"],
    "Core/Pomodoro": ["Bus", "Text", "Zones"],
    "Core/Store": ["Bus", "CZstd", "Daemon", "Notation", "Opps", "Pomodoro", "SQLite", "Text", "Zones"],
    "Core/Zones": ["Bus", "Text"],
    "Kit/Commands": ["Bus", "Client", "Daemon", "Text"],
    "Kit/Daemon": ["Bus", "CLinux", "CMemory", "CSystemd", "Notation", "Text", "Zones"],
    "Kit/Desktop": ["Bus", "DBus", "Daemon", "Text"],
    "Kit/Fetching": ["Bus", "Daemon", "HTTP", "Sensing", "Text"],
    "Kit/Geocoding": ["Bus", "Daemon", "HTTP", "Notation", "Text"],
    "Kit/OAuth": ["Bus", "Crypto", "Daemon", "HTTP", "HTTPServer", "Text"],
    "Kit/Sensing": ["Bus", "DBus", "Daemon", "Pomodoro", "Zones"],
    "Kit/Text": ["CLinux"],
    "Wrappers/Crypto": ["CCrypto"],
    "Wrappers/DBus": ["Bus", "CSystemd"],
    "Wrappers/HTML": ["CGumbo", "Text"],
    "Wrappers/HTTP": ["Bus", "CCurl", "Text"],
    "Wrappers/HTTPServer": ["Bus", "CMicrohttpd", "Text"],
    "Wrappers/ICalendar": ["Bus", "CIcal", "Text", "Zones"],
    "Wrappers/MIME": ["Bus", "CGMime", "HTML", "Text"],
    "Wrappers/MQTT": ["Bus", "CMosquitto"],
    "Wrappers/SQLite": ["Bus", "CSQLite", "Text"],
    "Wrappers/XML": ["Bus", "CExpat"],
]

/// The folders of `Sources/Plugins`. Each has its own targets, and folders of files that are installed with it.
let plugins: [String: (files: [String], targets: [String: [String]])] = [
    "account": (
        files: [],
        targets: [
            "account": ["Bus", "Client", "Daemon", "HTTP", "Opps", "Sensing", "Syncing", "Text"],
            "opp-account": ["Bus", "Client", "Commands", "Daemon", "Syncing", "Text"],
            "opp-friend": ["Bus", "Client", "Commands", "Daemon", "Notation", "Syncing", "Text"],
            "opp-sync": ["Bus", "Client", "Commands", "Daemon", "Syncing", "Text"],
            "Syncing": ["Bus", "Client", "Daemon", "HTTP", "OAuth", "Opps", "Pomodoro", "Text"],
        ]
    ),
    "events": (
        files: [],
        targets: [
            "sensor-events": ["Bus", "Daemon", "Fetching", "HTTP", "ICalendar", "Notation", "Text", "Zones"]
        ]
    ),
    "http": (
        files: [],
        targets: [
            "sensor-http": ["Bus", "Daemon", "Fetching", "HTTP", "Notation", "Text"]
        ]
    ),
    "mail": (
        files: [],
        targets: [
            "mail": ["Bus", "Daemon", "Postbox", "Sensing", "Text"],
            "opp-mail": ["Bus", "Client", "Commands", "Daemon", "MIME", "Postbox", "Text"],
            "Postbox": [
                "Bus", "CCurl", "CResolver", "Client", "Crypto", "Daemon", "HTTP", "MIME", "OAuth", "Text", "XML",
            ],
        ]
    ),
    "messages": (
        files: [],
        targets: [
            "messages": ["Bus", "Crypto", "DBus", "Daemon", "Desktop", "Messaging", "Sensing", "Text"],
            "Messaging": ["Bus", "CPhoneNumber", "Daemon", "SQLite", "Text"],
            "opp-sms": ["Bus", "Client", "Commands", "Daemon", "Messaging", "Notation", "Text"],
        ]
    ),
    "mqtt": (
        files: [],
        targets: [
            "bridge-mqtt": ["Bus", "Client", "Daemon", "MQTT", "Opps", "Pomodoro", "Text"]
        ]
    ),
    "places": (
        files: [],
        targets: [
            "sensor-places": ["Bus", "Daemon", "Fetching", "HTTP", "Notation", "Sensing", "Text"]
        ]
    ),
    "server": (
        files: [],
        targets: [
            "server": [
                "Bus", "CCrypt", "Crypto", "Daemon", "HTTP", "HTTPServer", "Notation", "OAuth", "SQLite", "Text",
            ]
        ]
    ),
    "shop": (
        files: [],
        targets: [
            "sensor-shop": ["Bus", "Daemon", "Fetching", "HTML", "HTTP", "Notation", "Sensing", "Text"]
        ]
    ),
    "snow": (
        files: [],
        targets: [
            "sensor-snow": ["Bus", "Daemon", "Fetching", "HTTP", "Text"]
        ]
    ),
    "web": (
        files: [],
        targets: [
            "web": [
                "Bus", "Client", "Daemon", "Geocoding", "HTTPServer", "Notation", "Opps", "Pomodoro", "Store", "Text",
            ]
        ]
    ),
]

/// The folders of `Tests`.
let tests: [String: [String]] = [
    "BusTests": ["Bus", "Daemon", "TestSupport", "Text"],
    "ICalendarTests": ["Bus", "Daemon", "ICalendar", "TestSupport", "Zones"],
    "OppsTests": ["Bus", "Daemon", "Notation", "Opps", "Pomodoro", "TestSupport", "Zones"],
    "PipelineTests": [
        "Bus", "CSQLite", "Daemon", "Geocoding", "Opps", "SQLite", "Store", "TestSupport", "Text", "Zones",
    ],
    "PropertyTests": [
        "Bus", "Daemon", "Geocoding", "ICalendar", "Notation", "Opps", "Sensing", "Store", "TestSupport", "XML",
        "Zones",
    ],
    "TestSupport": ["Bus", "Daemon"],
    "ZonesTests": ["Bus", "Daemon", "TestSupport", "Zones"],
]

/// The folders of `Sources/Wrappers/C` that only name a system library's headers.
let systemLibraries = [
    "CCrypt", "CCrypto", "CCurl", "CExpat", "CGumbo", "CIcal", "CLinux", "CMicrohttpd", "CMosquitto", "CResolver",
    "CSQLite", "CSystemd", "CZstd",
]

/// A folder that is built as one module.
struct Module {
    let name: String
    let path: String
    let imports: [String]
}

var modules: [Module] = []
for (folder, imports) in core {
    modules.append(Module(name: URL(filePath: folder).lastPathComponent, path: "Sources/\(folder)", imports: imports))
}
for (folder, imports) in tests {
    modules.append(Module(name: folder, path: "Tests/\(folder)", imports: imports))
}
for (plugin, parts) in plugins {
    for (folder, imports) in parts.targets {
        let name = folder == "Tests" ? "\(plugin.capitalized)Tests" : folder
        modules.append(Module(name: name, path: "Sources/Plugins/\(plugin)/\(folder)", imports: imports))
    }
}
let importsByName = Dictionary(uniqueKeysWithValues: modules.map { ($0.name, $0.imports) })

/// These modules and all that they import in turn. SwiftPM rebuilds a target only when a module that it names has
/// changed, so a target that named only its direct imports would keep an old layout of a type from further down.
func closure(of names: [String]) -> Set<String> {
    var found: Set<String> = []
    var waiting = names
    while let name = waiting.popLast() {
        if found.insert(name).inserted { waiting += importsByName[name] ?? [] }
    }
    return found
}

func target(of module: Module) -> Target {
    let dependencies = closure(of: module.imports).sorted().map { Target.Dependency.target(name: $0) }
    if module.name.hasSuffix("Tests") {
        return .testTarget(name: module.name, dependencies: dependencies, path: module.path)
    }
    if module.name.first?.isLowercase == true {
        return .executableTarget(name: module.name, dependencies: dependencies, path: module.path)
    }
    return .target(name: module.name, dependencies: dependencies, path: module.path)
}

/// A target that puts files beside the programs. Nothing links it, because resources would bring in Foundation and ICU.
func resources(named name: String, in folder: String, files: [String]) -> Target {
    let entries = try? FileManager.default.contentsOfDirectory(atPath: "\(Context.packageDirectory)/\(folder)")
    let others = (entries ?? []).filter { !files.contains($0) && $0 != "Resources.swift" }
    return .target(name: name, path: folder, exclude: others, resources: files.map { .copy($0) })
}

let cFolder = "Sources/Wrappers/C"
var targets: [Target] = [
    .target(name: "CSimdjson", path: "\(cFolder)/CSimdjson", linkerSettings: [.linkedLibrary("simdjson")]),
    .target(name: "CPhoneNumber", path: "\(cFolder)/CPhoneNumber", linkerSettings: [.linkedLibrary("phonenumber")]),
    .target(name: "CMemory", path: "\(cFolder)/CMemory"),
    .systemLibrary(name: "CGMime", path: "\(cFolder)/CGMime", pkgConfig: "gmime-3.0"),
]
targets += systemLibraries.map { .systemLibrary(name: $0, path: "\(cFolder)/\($0)") }
targets += modules.map(target)

if Context.environment["OPP_PLUGINS"] == "no" {
    let wanted = closure(of: core.keys.filter { $0.first?.isLowercase == true })
    targets.removeAll { !wanted.contains($0.name) }
}

targets.append(resources(named: "Resources", in: "Sources/Kit/Resources", files: ["locale", "site", "web"]))

let package = Package(
    name: "Opportunity",
    products: [.library(name: "Bus", targets: ["Bus"])],
    targets: targets.sorted { $0.name < $1.name },
    cxxLanguageStandard: .cxx17)
