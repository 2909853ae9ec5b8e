/** The figures of the game that the pages draw and explain. */

export const REACH = 4;
export const HITTING_HEIGHT = 10;
export const START_HEIGHT = 30;
export const SEAT_RADIUS = 10;
export const CREDIT_POINTS = 3;
export const SPLASH_POINTS = 4;
