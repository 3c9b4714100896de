import Bus
import Linux
import Settings
import TestSupport
import Testing
import Text

/// Holds the source to the layers of docs/architecture.md, and Package.swift to the source.
struct LayoutTests {
    private struct Module {
        let name: String
        /// From the project's root.
        let path: String
        let imports: Set<String>

        var plugin: String? { path.hasPrefix("Sources/Plugins/") ? path.parentPath.lastPathPart : nil }

        var layer: Int {
            switch name {
            case "Text": return 0
            case "Bus": return 1
            case "Zones", "Notation", "Pomodoro", "Opps", "Sentences": return 2
            case "Daemon", "Settings": return 4
            case "Store", "Client": return 5
            default: break
            }
            if path.hasPrefix("Sources/Wrappers/") { return 3 }
            return path.hasPrefix("Sources/Kit/") ? 6 : 7
        }
    }

    private let modules: [Module]
    private let libraries: Set<String>

    init() throws {
        func folders(in path: String) throws -> [String] {
            try Files.names(in: "\(projectRoot)/\(path)").map { "\(path)/\($0)" }.filter {
                Files.isFolder("\(projectRoot)/\($0)")
            }
        }
        let groups =
            ["Sources/Core", "Sources/Kit", "Sources/Wrappers"] + Plugins.inSource.map { "Sources/Plugins/" + $0.name }
        let top = try folders(in: "Sources").filter { !groups.contains($0) && $0 != "Sources/Plugins" }
        modules = try (top + groups.flatMap(folders)).compactMap { path in
            let sources = try files(in: "\(projectRoot)/\(path)").filter { $0.hasSuffix(".swift") }
            guard !sources.isEmpty, !["Resources", "Tests"].contains(path.lastPathPart) else { return nil }
            let lines = try sources.flatMap { try Files.text(at: $0, limit: 1 << 20).lines }
            let imports = lines.filter { $0.hasPrefix("import ") || $0.hasPrefix("internal import ") }
            return Module(
                name: path.lastPathPart, path: path,
                imports: Set(imports.map { String($0.split(separator: " ").last ?? "") }))
        }
        libraries = try Set(folders(in: "Sources/Wrappers/C").map(\.lastPathPart))
    }

    private func imported(by module: Module) -> [Module] { modules.filter { module.imports.contains($0.name) } }

    @Test func thePipelineIsInSight() throws {
        #expect(try Files.names(in: projectRoot + "/Sources").count <= 12)
        #expect(try Set(modules.map(\.name)).isSuperset(of: programNames()))
    }

    @Test func aModuleImportsOnlyFromItsOwnLayerOrAnEarlierOne() {
        for module in modules {
            for other in imported(by: module) {
                #expect(other.layer <= module.layer, "\(module.name) imports \(other.name)")
                #expect(other.plugin == nil || other.plugin == module.plugin, "\(module.name) imports \(other.name)")
                #expect(other.name.first?.isUppercase == true, "\(module.name) imports the program \(other.name)")
            }
        }
    }

    @Test func noProgramLinksAllOfFoundationAndThePureModulesCallNoLibrary() {
        for module in modules {
            #expect(!module.imports.contains("Foundation"), "\(module.name)")
            if module.layer == 2 { #expect(module.imports.isDisjoint(with: libraries), "\(module.name)") }
        }
    }

    @Test func thePackageDeclaresWhatEachModuleImports() throws {
        let package = try Files.text(at: projectRoot + "/Package.swift", limit: 1 << 20).filter { !$0.isWhitespace }
        for module in modules {
            let key = module.plugin == nil ? String(module.path.dropFirst("Sources/".count)) : module.name
            let own = Set(imported(by: module).map(\.name)).union(module.imports.intersection(libraries))
            let entry = "\"\(key)\":[" + own.sorted().map { "\"\($0)\"" }.joined(separator: ",")
            #expect(package.contains(entry + "]") || package.contains(entry + ",]"), "it should have \(entry)]")
        }
    }

    @Test func nothingOutsideAPluginNamesItsProgramsOrItsSettings() throws {
        let sources = try modules.filter { $0.plugin == nil }.flatMap { try files(in: "\(projectRoot)/\($0.path)") }
        let code = try (sources + files(in: projectRoot + "/deploy")).map { try Files.text(at: $0, limit: 1 << 20) }
            .joined()
        for plugin in Plugins.inSource {
            let names = (plugin.programs.filter { $0.contains("-") } + plugin.settings.map(\.key)).map { "\"\($0)\"" }
            #expect((names + [plugin.unit]).filter { code.utf8.firstRange(of: $0.utf8) != nil } == [])
        }
    }

    @Test func eachPluginsFolderIsWhole() throws {
        for plugin in Plugins.inSource {
            let control = try Files.text(at: plugin.folder + "/deploy/control", limit: 10_000)
            #expect(control.hasPrefix("Package: \(plugin.package ?? "")\n"), "\(plugin.name)")
            #expect(plugin.isInstalled && Files.exists(plugin.folder + "/README.md"), "\(plugin.name)")
            #expect(plugin.program == nil || Files.exists("\(plugin.folder)/deploy/\(plugin.unit)"), "\(plugin.name)")
        }
        let folders = (try? Files.names(in: projectRoot + "/Sources/Plugins")) ?? []
        #expect(Plugins.inSource.map(\.name) == folders, "each folder needs a manifest that can be read")
    }
}

extension Plugins {
    /// The bundled plugins, from their folders in the project.
    static let inSource = folders(in: projectRoot + "/Sources/Plugins").compactMap {
        try? Manifest(folder: $0, isBundled: true)
    }
}
