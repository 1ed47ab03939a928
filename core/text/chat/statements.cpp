#include "core/text/chat/syntax.h"

#include <utility>

namespace attnlab::jinja {
namespace {

class TemplateParser : public ExpressionParser {
public:
    using ExpressionParser::ExpressionParser;

    Node whole() {
        Node all = block();
        if (peek().type != Lexeme::Type::End)
            refuseSyntax(peek(1));
        return all;
    }

private:
    /// Up to the tag that ends it, or goes on to another branch.
    Node block() {
        const Descent descent(depth_);
        Node all(Node::Type::Block);
        while (peek().type != Lexeme::Type::End) {
            if (peek().type == Lexeme::Type::Text) {
                all.add(nodeOf(Node::Type::Print, {}, Node(Value(take(Lexeme::Type::Text)))));
            } else if (accept("{{")) {
                all.add(nodeOf(Node::Type::Print, {}, expressions()));
                expect("}}");
            } else if (sees("else", 1) || sees("elif", 1) || peek(1).text.starts_with("end")) {
                break;
            } else {
                expect("{%");
                all.add(statement(take(Lexeme::Type::Name)));
                expect("%}");
            }
        }
        return all;
    }

    /// From the end of its opening tag to the name in the next.
    Node body() {
        accept(":");
        expect("%}");
        Node inner = block();
        expect("{%");
        return inner;
    }

    /// A body that no `break` leads out of.
    Node closedBody(std::string_view end) {
        const bool wasInLoop = std::exchange(inLoop_, false);
        Node inner = body();
        inLoop_ = wasInLoop;
        expect(end);
        return inner;
    }

    Node statement(const std::string& tag) {
        if (tag == "if")
            return branches();
        if (tag == "for")
            return loop();
        if (tag == "set")
            return assignment();
        if (tag == "macro")
            return macro();
        if (tag == "generation") // By which transformers finds the assistant's words.
            return nodeOf(Node::Type::Print, {},
                          nodeOf(Node::Type::Capture, {}, closedBody("endgeneration")));
        if (!inLoop_ || (tag != "break" && tag != "continue"))
            refuse("{% " + tag + " %}");
        return tag == "break" ? Node::Type::Break : Node::Type::Continue;
    }

    Node branches() {
        const Descent descent(depth_);
        Node choice = nodeOf(Node::Type::Choice, {}, operation());
        choice.add(body());
        if (accept("elif")) {
            choice.add(branches());
        } else {
            choice.add(accept("else") ? body() : Node(Node::Type::Block));
            expect("endif");
        }
        return choice;
    }

    Node target() {
        const bool bracketed = accept("(");
        Node names(Node::Type::Tuple);
        do
            names.add({Node::Type::Variable, take(Lexeme::Type::Name)});
        while (accept(","));
        if (bracketed)
            expect(")");
        if (names.parts.size() > 1)
            return names;
        return std::move(names.parts[0]);
    }

    Node loop() {
        Node loop = nodeOf(Node::Type::For, {}, target());
        expect("in");
        loop.add(operation());
        loop.add(accept("if") ? expression() : Node(Value(true)));
        const bool wasInLoop = std::exchange(inLoop_, true);
        loop.add(body());
        inLoop_ = wasInLoop;
        loop.add(accept("else") ? body() : Node(Node::Type::Block));
        expect("endfor");
        return loop;
    }

    Node assignment() {
        Node name = target();
        if (accept("."))
            name = nodeOf(Node::Type::Attribute, take(Lexeme::Type::Name), std::move(name));
        Node value = accept("=") ? expressions() : nodeOf(Node::Type::Capture, {}, closedBody("endset"));
        return nodeOf(Node::Type::Set, {}, std::move(name), std::move(value));
    }

    Node macro() {
        Node macro(Node::Type::Macro, take(Lexeme::Type::Name));
        for (expect("("); !accept(")");) {
            Node parameter(Node::Type::Named, take(Lexeme::Type::Name));
            if (accept("="))
                parameter.add(expression());
            macro.add(std::move(parameter));
            if (!sees(")"))
                expect(",");
        }
        macro.add(closedBody("endmacro"));
        return macro;
    }

    bool inLoop_ = false;
};

} // namespace

Node parsed(std::string_view source) {
    return TemplateParser(source).whole();
}

} // namespace attnlab::jinja
