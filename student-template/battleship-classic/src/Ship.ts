/**
 * One ship. The design is yours: give it the fields and methods that your Board needs, such as its name,
 * its length, where it lies and how often it has been hit.
 */
export class Ship {
  // TODO: design and write this class.
}
