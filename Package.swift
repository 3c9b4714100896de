// swift-tools-version: 6.0
import PackageDescription

func systemLibrary(_ name: String) -> Target {
    .systemLibrary(name: name, path: "Sources/SystemLibraries/\(name)")
}

let package = Package(
    name: "Opportunity",
    products: [.library(name: "Bus", targets: ["Bus"])],
    targets: ["CLinux", "CSystemd", "CSQLite", "CCurl", "CIcal"].map(systemLibrary) + [
        .target(
            name: "CSimdjson", path: "Sources/SystemLibraries/CSimdjson", linkerSettings: [.linkedLibrary("simdjson")]),

        .target(name: "Text", dependencies: ["CLinux"]),
        .target(name: "Bus", dependencies: ["Text", "CSimdjson"]),
        .target(name: "Zones", dependencies: ["Bus"]),
        .target(name: "Pomodoro", dependencies: ["Bus"]),
        .target(name: "Notation", dependencies: ["Bus"]),
        .target(name: "Opps", dependencies: ["Notation", "Zones", "Pomodoro"]),
        .target(name: "Daemon", dependencies: ["Notation", "Zones", "CSystemd"]),
        .target(name: "Store", dependencies: ["Opps", "Daemon", "CSQLite"]),

        .executableTarget(name: "bus-hub", dependencies: ["Daemon"]),
        .executableTarget(name: "evaluator", dependencies: ["Store"]),
    ],
    cxxLanguageStandard: .cxx17
)
