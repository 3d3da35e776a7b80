#pragma once

#include "files/text/document.hpp"
#include "scree/bodies/bodies.hpp"

namespace scree {

/// The keys of a `[[draw]]` that make a joint.
class JointReader {
public:
    explicit JointReader(Fields& fields);

    /// In the order of `JointKind`; null where the draw has no such key.
    const std::array<const Value*, joint_names.size()>& shapes() const { return shapes_; }
    /// Nothing, if the draw is no joint. Refuses the keys that do not go with what it is.
    std::optional<Join> read(Rect world) const;

private:
    void refuse_strays(std::optional<JointKind> kind) const;
    JointSettings read_settings(JointKind kind) const;

    std::array<const Value*, joint_names.size()> shapes_{};
    const Value* to_;
    const Value* speed_;
    const Value* strength_;
    const Value* limits_;
    const Value* frequency_;
    const Value* damping_;
    const Value* breaking_load_;
    const Value* keys_;
    const Value* wire_;
};

}  // namespace scree
