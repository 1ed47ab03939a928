#include "core/text/chat/render.h"

#include "core/error.h"
#include "core/text/chat/functions.h"
#include "core/text/chat/syntax.h"

#include <deque>
#include <span>

namespace attnlab::jinja {
namespace {

struct Scope {
    const Scope* outer = nullptr;
    Variables own;

    Value find(const std::string& name) const {
        for (const Scope* scope = this; scope; scope = scope->outer)
            if (const auto found = scope->own.find(name); found != scope->own.end())
                return found->second;
        return Undefined{name};
    }
};

Value loopState(const Values& items, Integer index) {
    const Integer size = std::ssize(items);
    static const Values names{"index0", "index", "revindex0", "revindex", "length",
                              "first",  "last",  "previtem",  "nextitem"};
    return {Value::Kind::Dictionary,
            names,
            {index, index + 1, size - index - 1, size - index, size, index == 0, index + 1 == size,
             index > 0 ? items[index - 1] : Value(Undefined{"previtem"}),
             index + 1 < size ? items[index + 1] : Value(Undefined{"nextitem"})}};
}

class Renderer {
public:
    Renderer(const Variables& variables, const std::tm& now) : top_{.own = variables}, now_(now) {}

    std::string render(const Node& all) {
        std::string output;
        execute(all, top_, output);
        return output;
    }

private:
    enum class Flow { On, Break, Continue };
    using Type = Node::Type;

    /// No operation takes much longer than reading its operands and its result, so this bounds the time.
    void charge(std::size_t bytes) {
        if ((work_ += bytes) > maxWorkBytes)
            throw Error("The chat template takes too many steps.");
    }

    Flow execute(const Node& node, Scope& scope, std::string& output) {
        const Descent descent(depth_);
        charge(bytesPerValue + node.name.size());
        const std::vector<Node>& parts = node.parts;
        switch (node.type) {
        case Type::Block:
            for (const Node& part : parts)
                if (const Flow flow = execute(part, scope, output); flow != Flow::On)
                    return flow;
            break;
        case Type::Print:
            requireRoom((output += printed(evaluate(parts[0], scope))).size());
            break;
        case Type::Choice:
            return execute(parts[isTrue(evaluate(parts[0], scope)) ? 1 : 2], scope, output);
        case Type::For:
            return repeat(parts, scope, output);
        case Type::Set:
            assign(parts[0], evaluate(parts[1], scope), scope);
            break;
        case Type::Macro:
            if (&scope != &top_)
                refuse("{% for %}{% macro %}");
            scope.own[node.name] = Value(&node);
            break;
        default:
            return node.type == Type::Break ? Flow::Break : Flow::Continue;
        }
        return Flow::On;
    }

    Flow repeat(const std::vector<Node>& parts, const Scope& scope, std::string& output) {
        Values items;
        for (const Value& item : itemsOf(evaluate(parts[1], scope))) {
            Scope inner{&scope};
            assign(parts[0], item, inner);
            if (isTrue(evaluate(parts[2], inner)))
                items.push_back(item);
        }
        bool reachedItsEnd = false; // Jinja runs `else` unless some round did.
        for (Integer index = 0; index < std::ssize(items); ++index) {
            Scope inner{&scope, {{"loop", loopState(items, index)}}};
            charge(4 * bytesPerValue);
            assign(parts[0], items[index], inner);
            const Flow flow = execute(parts[3], inner, output);
            if (flow == Flow::Break)
                break;
            reachedItsEnd = reachedItsEnd || flow == Flow::On;
        }
        Scope inner{&scope};
        return reachedItsEnd ? Flow::On : execute(parts[4], inner, output);
    }

    void assign(const Node& target, const Value& value, Scope& scope) {
        charge(bytesPerValue + target.name.size());
        if (target.type == Type::Variable) {
            scope.own[target.name] = value;
        } else if (target.type == Type::Attribute) {
            const Value owner = evaluate(target.parts[0], scope);
            if (!owner.is<Variables*>())
                refuseOperand("set ." + target.name, owner);
            (*std::get<Variables*>(owner.held))[target.name] = value;
        } else {
            const Values items = itemsOf(value);
            if (items.size() != target.parts.size())
                refuseOperand("set a, b", value);
            for (std::size_t i = 0; i < items.size(); ++i)
                assign(target.parts[i], items[i], scope);
        }
    }

    Value evaluate(const Node& node, const Scope& scope) {
        const Descent descent(depth_);
        const Value value = valueOf(node, scope);
        charge(value.bytes + node.name.size());
        return value;
    }

    Value valueOf(const Node& node, const Scope& scope) {
        const auto part = [&](std::size_t index) { return evaluate(node.parts[index], scope); };
        switch (node.type) {
        case Type::Literal:
            return node.value;
        case Type::Variable:
            return variable(node.name, scope);
        case Type::Attribute:
            return attributeOf(part(0), node.name);
        case Type::Item:
            return itemOf(part(0), part(1));
        case Type::Slice:
            return sliceOf(part(0), part(1), part(2), part(3));
        case Type::Not:
            return !isTrue(part(0));
        case Type::Choice:
            return part(isTrue(part(0)) ? 1 : 2);
        case Type::Operator: {
            const Value left = part(0);
            if (node.name == "and" || node.name == "or")
                return isTrue(left) == (node.name == "or") ? left : part(1);
            return operated(node.name, left, part(1));
        }
        case Type::Capture:
            return captured(node.parts[0], {&scope});
        case Type::Call:
            return call(argumentsOf(node, 0, scope), scope);
        case Type::Method:
            return methodResult(part(0), argumentsOf(node, 1, scope));
        case Type::Filter:
            return filtered(part(0), argumentsOf(node, 1, scope));
        case Type::Test:
            return passes(part(0), argumentsOf(node, 1, scope));
        default:
            return collected(node, scope);
        }
    }

    /// A function can't be passed around, but a template may ask whether it is defined.
    static Value variable(const std::string& name, const Scope& scope) {
        const Value value = scope.find(name);
        return value.is<Undefined>() && isFunction(name) ? Value(static_cast<const Node*>(nullptr)) : value;
    }

    Value collected(const Node& node, const Scope& scope) {
        const bool keyed = node.type == Type::Dictionary;
        Values items;
        Values mapped;
        for (const Node& part : node.parts)
            (keyed && items.size() > mapped.size() ? mapped : items).push_back(evaluate(part, scope));
        const auto listed = node.type == Type::List ? Value::Kind::List : Value::Kind::Tuple;
        return {keyed ? Value::Kind::Dictionary : listed, items, mapped};
    }

    Value captured(const Node& body, Scope scope) {
        std::string output;
        execute(body, scope, output);
        return output;
    }

    Arguments argumentsOf(const Node& node, std::size_t first, const Scope& scope) {
        Arguments arguments{node.name};
        for (const Node& part : std::span(node.parts).subspan(first))
            if (part.type == Type::Named) {
                charge(part.name.size());
                arguments.named.emplace_back(part.name, evaluate(part.parts[0], scope));
            } else {
                arguments.positional.push_back(evaluate(part, scope));
            }
        return arguments;
    }

    Value call(const Arguments& arguments, const Scope& scope) {
        const Value callee = scope.find(arguments.callee);
        if (callee.is<const Node*>() && std::get<const Node*>(callee.held))
            return expanded(*std::get<const Node*>(callee.held), arguments);
        if (!callee.is<Undefined>())
            refuseOperand(arguments.callee + "()", callee);
        if (arguments.callee != "namespace")
            return functionResult(arguments, now_);
        if (!arguments.positional.empty())
            refuse("namespace({})");
        return Value(&namespaces_.emplace_back(arguments.named.begin(), arguments.named.end()));
    }

    Value expanded(const Node& macro, const Arguments& arguments) {
        const auto parameters = std::span(macro.parts).first(macro.parts.size() - 1);
        std::vector<std::string> names;
        for (const Node& parameter : parameters) {
            charge(bytesPerValue + parameter.name.size() + arguments.named.size());
            names.push_back(parameter.name);
        }
        const Values values = arguments.bound(names);
        Scope inner{&top_};
        for (std::size_t i = 0; i < names.size(); ++i) {
            const auto isIt = [&](const auto& named) { return named.first == names[i]; };
            const bool given = i < arguments.positional.size() || std::ranges::any_of(arguments.named, isIt);
            const Value value = given                         ? values[i]
                                : parameters[i].parts.empty() ? Value(Undefined{names[i]})
                                                              : evaluate(parameters[i].parts[0], inner);
            inner.own[names[i]] = value;
        }
        return captured(macro.parts.back(), std::move(inner));
    }

    Scope top_;
    std::tm now_;
    std::deque<Variables> namespaces_;
    std::size_t work_ = 0;
    int depth_ = 0;
};

} // namespace

std::string render(std::string_view source, const Variables& variables, const std::tm& now) {
    return Renderer(variables, now).render(parsed(source));
}

} // namespace attnlab::jinja
