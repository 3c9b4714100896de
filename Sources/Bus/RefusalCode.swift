import Text

/// A reason for which a command is refused. A reply carries its code and its arguments, from which any program can
/// word it in the user's language.
package protocol RefusalCode: RawRepresentable<String>, CaseIterable, Sendable {
    func words(_ arguments: RefusalArguments) -> String
}

/// The names and numbers that a refusal tells of. A reply may come from anywhere, so one that it lacks is empty.
package struct RefusalArguments {
    package let all: [String]

    package subscript(index: Int) -> String { index < all.count ? all[index] : "" }

    /// Offers the argument at `index` as what was probably meant, if there is one.
    package func suggestion(at index: Int) -> String {
        index < all.count ? "; " + tr("did you mean \"\(all[index])\"?") : ""
    }
}

extension RefusalCode {
    /// Arguments that are nil are left out.
    package func fault(_ arguments: String?...) -> Fault { fault(arguments.compactMap { $0 }) }

    package func fault(_ arguments: [String]) -> Fault {
        Fault(words(RefusalArguments(all: arguments)), cause: .refusal(code: rawValue, arguments: arguments))
    }

    package func isCause(of error: any Error) -> Bool {
        if case .refusal(let code, _) = (error as? Fault)?.cause { code == rawValue } else { false }
    }
}
