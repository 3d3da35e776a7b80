#pragma once

#include "scree/base/value.hpp"
#include "scree/bodies/bodies.hpp"

namespace scree {

/// A reader of the keys with which a `[[draw]]` makes a joint.
class JointReader {
public:
    explicit JointReader(Fields& fields);

    /// Returns the value of each key that names a kind of joint, in the order of `JointKind`. An entry is null
    /// if the draw lacks that key.
    const std::array<const Value*, joint_names.size()>& shapes() const { return shapes_; }
    /// Returns the joint, or nothing if the draw makes none. It refuses any key that does not apply to this
    /// kind of draw.
    std::optional<Join> read(Rect world) const;

private:
    void refuse_strays(std::optional<JointKind> kind) const;
    float read_ratio() const;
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
    const Value* ratio_;
};

}  // namespace scree
