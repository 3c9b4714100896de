// swift-tools-version: 6.0
import Foundation
import PackageDescription

/// The folders of `Sources`, each with the modules that its files import. A name in lower case is a program.
let core: [String: [String]] = [
    "bus-hub": ["Bus", "Daemon", "EventLoop", "Linux", "Settings", "Systemd", "Text"],
    "evaluator": ["Bus", "Daemon", "EventLoop", "Linux", "Opps", "Pomodoro", "Settings", "Store", "Text", "Zones"],
    "notifier": [
        "Bus", "Crypto", "Daemon", "Desktop", "EventLoop", "HTTP", "Linux", "Settings", "Systemd", "Text", "Zones",
    ],
    "opp": [
        "Bus", "Client", "Commands", "Daemon", "Desktop", "EventLoop", "ForeignTasks", "Geocoding", "HTTP", "Linux",
        "Notation", "OAuth", "Opps", "Pomodoro", "Sentences", "Settings", "Store", "Text", "Zones",
    ],
    "sensor-calendar": [
        "Bus", "CalDAV", "Daemon", "EventLoop", "Geocoding", "HTTP", "ICalendar", "Linux", "Notation", "OAuth",
        "Sensing", "Settings", "Text", "Zones",
    ],
    "sensor-location": ["Bus", "DBus", "Daemon", "EventLoop", "Notation", "Sensing", "Settings"],
    "sensor-weather": ["Bus", "Daemon", "EventLoop", "HTTP", "Linux", "Notation", "Sensing", "Settings", "Text"],
    "Bus": ["CSimdjson", "Text"],
    "Core/Client": [
        "Bus", "Daemon", "HTTP", "Linux", "Notation", "Opps", "Pomodoro", "Sentences", "Settings", "Store", "Text",
        "Zones",
    ],
    "Core/Notation": ["Bus", "Text", "Zones"],
    "Core/Opps": ["Bus", "Notation", "Pomodoro", "Text", "Zones"],
    "Core/Pomodoro": ["Bus", "Text", "Zones"],
    "Core/Sentences": ["Bus", "Notation", "Opps", "Text", "Zones"],
    "Core/Store": [
        "Bus", "Daemon", "EventLoop", "Linux", "Notation", "Opps", "Pomodoro", "SQLite", "Settings", "Text", "Zones",
        "Zstandard",
    ],
    "Core/Zones": ["Bus", "Text"],
    "Kit/CalDAV": ["Bus", "EventLoop", "HTTP", "Sensing", "Text", "XML"],
    "Kit/Commands": ["Bus", "Client", "Daemon", "Linux", "Text"],
    "Kit/Daemon": ["Bus", "CLinux", "EventLoop", "Linux", "Settings", "Systemd", "Text", "Zones"],
    "Kit/Desktop": ["Bus", "DBus", "Daemon", "EventLoop", "Linux", "Settings", "Text"],
    "Kit/Fetching": ["Bus", "Daemon", "EventLoop", "HTTP", "Linux", "Sensing", "Settings", "Text"],
    "Kit/Geocoding": ["Bus", "HTTP", "Notation", "Settings", "Text"],
    "Kit/OAuth": ["Bus", "Crypto", "EventLoop", "HTTP", "HTTPServer", "Settings", "Text"],
    "Kit/OwnTracks": ["Bus"],
    "Kit/Sensing": ["Bus", "DBus", "Daemon", "EventLoop", "Notation", "Pomodoro", "Settings", "Zones"],
    "Kit/Settings": ["Bus", "Linux", "Notation", "Text", "Zones"],
    "Kit/Sharing": ["Bus", "HTTP", "Notation", "Settings", "Text"],
    "Kit/ForeignTasks": [
        "Bus", "CSV", "Client", "ICalendar", "Linux", "Notation", "Opps", "Sentences", "Store", "Text", "Zones",
    ],
    "Kit/Text": ["CLinux"],
    "Wrappers/CSV": ["Bus", "CCSV", "Text"],
    "Wrappers/Crypto": ["CCrypto"],
    "Wrappers/DBus": ["Bus", "CSystemd", "EventLoop"],
    "Wrappers/EventLoop": ["Bus", "CLinux", "CSystemd", "Linux"],
    "Wrappers/HTML": ["CGumbo", "Text"],
    "Wrappers/HTTP": ["Bus", "CCurl", "EventLoop", "Linux", "Text"],
    "Wrappers/HTTPServer": ["Bus", "CMicrohttpd", "EventLoop", "Linux", "Text"],
    "Wrappers/ICalendar": ["Bus", "CIcal", "Linux", "Text", "Zones"],
    "Wrappers/Linux": ["Bus", "CLinux", "Text", "Zones"],
    "Wrappers/MIME": ["Bus", "CGMime", "HTML", "Text"],
    "Wrappers/MQTT": ["Bus", "CMosquitto", "EventLoop", "Linux"],
    "Wrappers/QRCode": ["Bus", "CQREncode"],
    "Wrappers/SQLite": ["Bus", "CSQLite", "Text"],
    "Wrappers/Systemd": ["Bus", "CSystemd", "Linux", "Text"],
    "Wrappers/XML": ["Bus", "CExpat"],
    "Wrappers/Zstandard": ["Bus", "CZstd"],
]

/// The folders of `Sources/Plugins`, each with its own modules. Nothing else in the project names a plugin.
let plugins: [String: [String: [String]]] = [
    "account": [
        "account": [
            "Bus", "Client", "Daemon", "EventLoop", "HTTP", "Opps", "Sensing", "Settings", "Sharing", "Syncing", "Text",
        ],
        "opp-account": ["Bus", "Client", "Commands", "Daemon", "Opps", "Settings", "Sharing", "Syncing", "Text"],
        "opp-friend": ["Bus", "Client", "Commands", "Daemon", "Notation", "Sharing", "Syncing", "Text"],
        "opp-sync": ["Bus", "Client", "Commands", "Daemon", "Syncing", "Text"],
        "Syncing": [
            "Bus", "Client", "Crypto", "HTTP", "Linux", "Notation", "OAuth", "Opps", "Pomodoro", "Settings", "Sharing",
            "Store",
            "Text",
        ],
        "Tests": ["Bus", "Opps", "SharedChecks", "Syncing"],
    ],
    "air-quality": [
        "sensor-air-quality": ["Bus", "Daemon", "Fetching", "HTTP", "Notation", "Settings", "Text"],
        "Tests": ["Bus", "SharedChecks", "TestSupport"],
    ],
    "events": [
        "opp-events": ["Bus", "Client", "Commands", "Daemon", "Notation", "Opps", "Settings", "Text"],
        "sensor-events": ["Bus", "Daemon", "Fetching", "HTTP", "ICalendar", "Notation", "Settings", "Text", "Zones"],
        "Tests": ["Bus", "SharedChecks", "TestSupport"],
    ],
    "http": [
        "sensor-http": ["Bus", "Daemon", "Fetching", "HTTP", "Notation", "Settings", "Text"],
        "Tests": ["Bus", "SharedChecks", "TestSupport"],
    ],
    "mail": [
        "mail": ["Bus", "Client", "Daemon", "EventLoop", "MailClient", "Sensing", "Settings", "Text"],
        "MailClient": [
            "Bus", "CResolver", "Client", "Crypto", "HTTP", "ICalendar", "Linux", "MIME", "Notation", "OAuth",
            "Opps", "Settings", "Text", "XML", "Zones",
        ],
        "opp-mail": ["Bus", "Client", "Commands", "Daemon", "Linux", "MIME", "MailClient", "Settings", "Text"],
        "Tests": ["Bus", "MIME", "SharedChecks", "TestSupport"],
    ],
    "messages": [
        "messages": [
            "Bus", "Crypto", "DBus", "Daemon", "Desktop", "EventLoop", "Linux", "Messaging", "Sensing", "Settings",
            "Text",
        ],
        "Messaging": [
            "Bus", "CPhoneNumber", "Crypto", "Daemon", "Linux", "MIME", "Notation", "SQLite", "Settings", "Text",
        ],
        "opp-sms": ["Bus", "Client", "Commands", "Crypto", "Daemon", "Linux", "Messaging", "Notation", "Text"],
        "Tests": ["Bus", "Messaging", "SharedChecks", "TestSupport"],
    ],
    "mqtt": [
        "bridge-mqtt": [
            "Bus", "Client", "Daemon", "EventLoop", "Linux", "MQTT", "Notation", "Opps", "OwnTracks", "Pomodoro",
            "Settings", "Text",
        ]
    ],
    "places": [
        "sensor-places": ["Bus", "Daemon", "Fetching", "HTTP", "Linux", "Notation", "Sensing", "Settings", "Text"],
        "Tests": ["Bus", "SharedChecks", "TestSupport"],
    ],
    "routing": [
        "sensor-routing": ["Bus", "Daemon", "EventLoop", "HTTP", "Notation", "Sensing", "Settings", "Text"],
        "Tests": ["Bus", "TestSupport"],
    ],
    "server": [
        "server": [
            "Bus", "CCrypt", "Crypto", "Daemon", "EventLoop", "HTTP", "HTTPServer", "Linux", "Notation", "OAuth",
            "SQLite", "Settings", "Sharing", "Systemd", "Text",
        ],
        "Tests": ["Bus", "Linux", "SharedChecks", "TestSupport"],
    ],
    "shop": [
        "sensor-shop": ["Bus", "Daemon", "Fetching", "HTML", "HTTP", "Notation", "Sensing", "Settings", "Text"],
        "Tests": ["Bus", "SharedChecks", "TestSupport"],
    ],
    "snow": [
        "sensor-snow": ["Bus", "Daemon", "Fetching", "HTTP", "Notation", "Settings", "Text"],
        "Tests": ["Bus", "SharedChecks", "TestSupport"],
    ],
    "tasks": [
        "opp-tasks": ["Bus", "Client", "Commands", "Daemon", "TaskSyncing", "Text"],
        "tasks": ["Bus", "Daemon", "EventLoop", "Linux", "Sensing", "Settings", "TaskSyncing", "Text"],
        "TaskSyncing": [
            "Bus", "CalDAV", "Client", "EventLoop", "ForeignTasks", "HTTP", "ICalendar", "Linux", "Notation", "Opps",
            "Settings", "Store", "Text", "Zones",
        ],
        "Tests": ["Bus", "TestSupport"],
    ],
    "web": [
        "opp-pair": ["Bus", "Client", "Commands", "Daemon", "QRCode", "Settings", "Text", "WebAccess"],
        "web-push": ["Bus", "Daemon", "EventLoop", "HTTP", "Settings", "Text", "WebAccess"],
        "opp-web": ["Bus", "Client", "Commands", "Daemon", "Linux", "Notation", "Settings", "Text", "WebAccess"],
        "Tests": ["Bus", "Crypto", "EventLoop", "Settings", "SharedChecks", "TestSupport", "Text", "WebAccess", "web"],
        "web": [
            "Bus", "Client", "Crypto", "Daemon", "EventLoop", "ForeignTasks", "Geocoding", "HTTPServer", "Linux",
            "Notation", "Opps", "OwnTracks", "Pomodoro", "QRCode", "Sentences", "Settings", "Store", "Systemd", "Text",
            "WebAccess",
        ],
        "WebAccess": ["Bus", "Client", "Crypto", "Linux", "Settings", "Text"],
    ],
]

/// The folders of `Tests`.
let tests: [String: [String]] = [
    "BusTests": ["Bus", "TestSupport", "Text"],
    "HubTests": ["Bus", "bus-hub"],
    "ICalendarTests": ["Bus", "ICalendar", "TestSupport", "Zones"],
    "KitTests": ["Bus", "EventLoop", "HTTP", "Sensing", "TestSupport", "Text"],
    "OppsTests": ["Bus", "Linux", "Notation", "Opps", "Pomodoro", "TestSupport", "Text", "Zones"],
    "PipelineTests": [
        "Bus", "CSQLite", "Daemon", "Geocoding", "Linux", "Opps", "SQLite", "Settings", "SharedChecks", "Store",
        "TestSupport", "Text", "Zones",
    ],
    "PropertyTests": [
        "Bus", "Geocoding", "ICalendar", "Linux", "Notation", "Opps", "Sensing", "Settings", "Store", "TestSupport",
        "XML", "Zones",
    ],
    "SentencesTests": ["Bus", "Linux", "Notation", "Opps", "Sentences", "TestSupport", "Zones"],
    "SharedChecks": ["Bus", "TestSupport"],
    "ForeignTasksTests": ["Bus", "ForeignTasks", "ICalendar", "Linux", "Opps", "TestSupport", "Zones"],
    "TestSupport": ["Bus", "EventLoop", "Linux", "Opps"],
    "ZonesTests": ["Bus", "Linux", "TestSupport", "Zones"],
]

/// The folders of `Sources/Wrappers/C` that only name a system library's headers.
let systemLibraries = [
    "CCSV", "CCrypt", "CCrypto", "CCurl", "CExpat", "CGumbo", "CIcal", "CLinux", "CMicrohttpd", "CMosquitto",
    "CQREncode", "CResolver", "CSQLite", "CSystemd", "CZstd",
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
for (plugin, folders) in plugins {
    for (folder, imports) in folders {
        let name = folder == "Tests" ? "\(plugin.capitalized.filter(\.isLetter))Tests" : folder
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

func entries(in folder: String) -> [String] {
    (try? FileManager.default.contentsOfDirectory(atPath: "\(Context.packageDirectory)/\(folder)")) ?? []
}

func target(of module: Module) -> Target {
    let dependencies = closure(of: module.imports).sorted().map { Target.Dependency.target(name: $0) }
    if module.name.hasSuffix("Tests") {
        // A plugin's tests have its records and its Python tests beside them.
        let others = entries(in: module.path).filter { !$0.hasSuffix(".swift") }
        return .testTarget(name: module.name, dependencies: dependencies, path: module.path, exclude: others)
    }
    if module.name.first?.isLowercase == true {
        return .executableTarget(name: module.name, dependencies: dependencies, path: module.path)
    }
    return .target(name: module.name, dependencies: dependencies, path: module.path)
}

let cFolder = "Sources/Wrappers/C"
var targets: [Target] = [
    .target(name: "CSimdjson", path: "\(cFolder)/CSimdjson", linkerSettings: [.linkedLibrary("simdjson")]),
    .target(name: "CPhoneNumber", path: "\(cFolder)/CPhoneNumber", linkerSettings: [.linkedLibrary("phonenumber")]),

    .systemLibrary(name: "CGMime", path: "\(cFolder)/CGMime", pkgConfig: "gmime-3.0"),
]
targets += systemLibraries.map { .systemLibrary(name: $0, path: "\(cFolder)/\($0)") }
targets += modules.map(target)

if Context.environment["OPP_PLUGINS"] == "no" {
    let wanted = closure(of: core.keys.filter { $0.first?.isLowercase == true })
    targets.removeAll { !wanted.contains($0.name) }
}

// This target puts the catalogues and the plugins' folders beside the programs. Nothing links it, because a program with
// resources would bring in Foundation and ICU.
let copied = ["locale"] + (entries(in: "Sources/Plugins").isEmpty ? [] : ["../../Plugins"])
targets.append(.target(name: "Resources", path: "Sources/Kit/Resources", resources: copied.map { .copy($0) }))

let package = Package(
    name: "Opportunity",
    products: [.library(name: "Bus", targets: ["Bus"])],
    targets: targets.sorted { $0.name < $1.name },
    cxxLanguageStandard: .cxx17)
