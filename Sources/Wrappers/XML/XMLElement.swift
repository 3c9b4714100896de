import Bus
import CExpat

/// An XML document as a tree, read by expat. Names are without their namespaces.
package final class XMLElement {
    private static let depthLimit = 64

    package let name: String
    package let attributes: [String: String]
    package private(set) var children: [XMLElement] = []
    package private(set) var text = ""

    private final class Builder {
        let parser = XML_ParserCreateNS(nil, CChar(UInt8(ascii: " ")))
        var open = [XMLElement(name: "", attributes: [:])]

        deinit { XML_ParserFree(parser) }

        static func from(_ context: UnsafeMutableRawPointer?) -> Builder? {
            context.map { Unmanaged<Builder>.fromOpaque($0).takeUnretainedValue() }
        }

        func start(_ name: UnsafePointer<CChar>?, _ pairs: UnsafeMutablePointer<UnsafePointer<CChar>?>?) {
            func local(_ name: UnsafePointer<CChar>?) -> String {
                name.flatMap { String(cString: $0).split(separator: " ").last }.map(String.init) ?? ""
            }
            var attributes: [String: String] = [:]
            var next = pairs
            while let pair = next, let key = pair[0], let value = pair[1] {
                attributes[local(key)] = String(cString: value)
                next = pair + 2
            }
            let element = XMLElement(name: local(name), attributes: attributes)
            open.last?.children.append(element)
            open.append(element)
            if open.count > XMLElement.depthLimit { XML_StopParser(parser, 0) }
        }
    }

    private init(name: String, attributes: [String: String]) {
        self.name = name
        self.attributes = attributes
    }

    package static func parse(_ bytes: [UInt8]) throws -> XMLElement {
        let builder = Builder()
        XML_SetUserData(builder.parser, Unmanaged.passUnretained(builder).toOpaque())
        XML_SetElementHandler(
            builder.parser, { Builder.from($0)?.start($1, $2) },
            { context, _ in Builder.from(context)?.open.removeLast() })
        XML_SetCharacterDataHandler(builder.parser) {
            Builder.from($0)?.open.last?.text += String(
                decoding: UnsafeRawBufferPointer(start: $1, count: Int($2)), as: UTF8.self)
        }
        let status = bytes.withUnsafeBytes {
            XML_Parse(builder.parser, $0.baseAddress?.assumingMemoryBound(to: CChar.self), Int32(clamping: $0.count), 1)
        }
        guard status == XML_STATUS_OK, let root = builder.open.first?.children.first else {
            let code = XML_GetErrorCode(builder.parser)
            let cause =
                code == XML_ERROR_ABORTED
                ? "nested more than \(depthLimit) deep" : String(cString: XML_ErrorString(code))
            throw Fault("not valid XML: \(cause)")
        }
        return root
    }

    /// The elements of this name at any depth below.
    package func all(_ name: String) -> [XMLElement] {
        children.flatMap { ($0.name == name ? [$0] : []) + $0.all(name) }
    }

    package func first(_ name: String) -> XMLElement? { all(name).first }
}
