import { Coordinate } from "./Coordinate.js";

export class Sets
{
    public static contains(set: Set<Coordinate>, c: Coordinate): boolean
    {
        for (const element of set)
        {
            if (element.equals(c))
            {
                return true;
            }
        }
        return false;
    }
}
