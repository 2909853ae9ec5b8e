"use strict";

const { Vec2, Vec3 } = require("./geometry.js");

const DROP_HEIGHT = 30;
const HIT_HEIGHT = 10;
const REACH = 4;
const GRAVITY = 3;
/** The share of its velocity that the balloon keeps at average drag. */
const KEPT = 0.5 / 5 + 0.6;

/** The balloon at one moment. It bursts at height 0. */
class Balloon {
  /**
   * @param {Vec2} position The point on the field below it.
   * @param {number} height
   * @param {Vec3} velocity How far it flew in the last step, plus what hits have added since.
   */
  constructor(position, height, velocity) {
    this.position = position;
    this.height = height;
    this.velocity = velocity;
  }

  /** Where one step of flight takes it with average drag and no wind. */
  expectedNext() {
    const { x, y, z } = this.velocity;
    // The wind is 0, and adding it turns a -0 as the engine does.
    const velocity = new Vec3(x + 0, y + 0, z - GRAVITY).mul(KEPT);
    const position = new Vec2(this.position.x + velocity.x, this.position.y + velocity.y);
    const height = this.height + velocity.z;
    if (height < 0) return new Balloon(position, 0, new Vec3(0, 0, 0));
    return new Balloon(position, height, velocity);
  }

  /** Its expected state after each coming step if nobody hits it. The last is on the ground. */
  expectedPath() {
    let balloon = this.expectedNext();
    const path = [balloon];
    while (balloon.height > 0) {
      balloon = balloon.expectedNext();
      path.push(balloon);
    }
    return path;
  }

  /** Where it is expected to land if nobody hits it. */
  expectedLanding() {
    const path = this.expectedPath();
    return path[path.length - 1].position;
  }

  /** How many steps it is expected to fly: 1 if it lands at the end of this one. */
  expectedSteps() {
    return this.expectedPath().length;
  }
}

module.exports = { Balloon, DROP_HEIGHT, HIT_HEIGHT, REACH };
