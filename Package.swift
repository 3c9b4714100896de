// swift-tools-version: 6.0
import PackageDescription

func systemLibrary(_ name: String) -> Target {
    .systemLibrary(name: name, path: "Sources/SystemLibraries/\(name)")
}

let package = Package(
    name: "Opportunity",
    products: [.library(name: "Bus", targets: ["Bus"])],
    targets: ["CLinux", "CSystemd", "CSQLite", "CCurl", "CIcal", "CExpat", "CCrypto", "CMicrohttpd", "CZstd"].map(
        systemLibrary)
        + [
            .target(
                name: "CSimdjson", path: "Sources/SystemLibraries/CSimdjson",
                linkerSettings: [.linkedLibrary("simdjson")]),

            .target(name: "Resources", resources: [.copy("locale")]),
            .target(name: "Text", dependencies: ["CLinux"]),
            .target(name: "Bus", dependencies: ["Text", "CSimdjson"]),
            .target(name: "Zones", dependencies: ["Bus"]),
            .target(name: "Pomodoro", dependencies: ["Zones"]),
            .target(name: "Notation", dependencies: ["Bus"]),
            .target(name: "Opps", dependencies: ["Notation", "Zones", "Pomodoro"]),
            .target(name: "Daemon", dependencies: ["Notation", "Zones", "CSystemd"]),
            .target(name: "Store", dependencies: ["Opps", "Daemon", "CSQLite", "CZstd"]),
            .target(name: "HTTP", dependencies: ["Daemon", "CCurl"]),
            .target(name: "DBus", dependencies: ["Daemon"]),
            .target(name: "ICalendar", dependencies: ["Daemon", "CIcal"]),

            .target(name: "XML", dependencies: ["Bus", "CExpat"]),
            .target(name: "HTTPServer", dependencies: ["Daemon", "CMicrohttpd"]),
            .target(name: "OAuth", dependencies: ["HTTP", "HTTPServer", "CCrypto"]),
            .target(name: "Geocoding", dependencies: ["HTTP"]),
            .target(name: "Sensing", dependencies: ["DBus"]),
            .executableTarget(name: "opp", dependencies: ["Store", "Geocoding", "OAuth"]),
            .executableTarget(name: "notifier", dependencies: ["DBus"]),
            .executableTarget(name: "sensor-weather", dependencies: ["Sensing", "HTTP"]),
            .executableTarget(name: "sensor-calendar", dependencies: ["Sensing", "OAuth", "ICalendar", "XML"]),
            .executableTarget(name: "sensor-location", dependencies: ["Sensing"]),
            .executableTarget(name: "bus-hub", dependencies: ["Daemon"]),
            .executableTarget(name: "evaluator", dependencies: ["Store"]),

            .target(name: "TestSupport", dependencies: ["Opps", "Daemon"], path: "Tests/TestSupport"),
            .testTarget(name: "BusTests", dependencies: ["TestSupport"]),
            .testTarget(name: "ZonesTests", dependencies: ["TestSupport"]),
            .testTarget(name: "OppsTests", dependencies: ["TestSupport"]),
            .testTarget(name: "ICalendarTests", dependencies: ["TestSupport", "ICalendar"]),
            .testTarget(
                name: "PropertyTests",
                dependencies: ["TestSupport", "Store", "ICalendar", "XML", "Geocoding", "Sensing"]),
            .testTarget(
                name: "PipelineTests", dependencies: ["TestSupport", "Store", "CSQLite", "Geocoding", "Resources"]),
        ],
    cxxLanguageStandard: .cxx17
)
