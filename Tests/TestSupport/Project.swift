import Bus
import Linux

/// Every file below a folder.
package func files(in folder: String) throws -> [String] {
    let paths = try Files.names(in: folder).map { "\(folder)/\($0)" }
    return try paths.flatMap { try Files.isFolder($0) ? files(in: $0) : [$0] }
}

/// The programs that have a source folder. It throws unless they are the ones that were built, so that a test which
/// goes through them cannot pass by finding too few.
package func programNames() throws -> Set<String> {
    let mains = try files(in: projectRoot + "/Sources").filter { $0.hasSuffix("/main.swift") }
    let names = Set(mains.map(\.parentPath.lastPathPart))
    let pipeline = ["bus-hub", "evaluator", "notifier", "opp", "sensor-calendar", "sensor-location", "sensor-weather"]
    guard names.isSuperset(of: pipeline), names.allSatisfy({ Programs.isExecutable("\(Sandbox.programs)/\($0)") })
    else {
        throw Fault("the programs in Sources are not those that were built: \(names.sorted())")
    }
    return names
}
