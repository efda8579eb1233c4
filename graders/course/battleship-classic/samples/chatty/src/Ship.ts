export class Ship {
  name = "";
  size = 0;
  row = "";
  column = 0;
  horizontal = false;
  hits = 0;
}
