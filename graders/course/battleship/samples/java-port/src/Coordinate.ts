export class Coordinate
{
    private components: number[];

    public constructor(x: number, y: number);
    public constructor(other: Coordinate);
    public constructor(a: any, b?: any)
    {
        this.components = new Array(2);
        if (a instanceof Coordinate)
        {
            for (let i = 0; i < a.components.length; i++)
            {
                this.components[i] = a.components[i];
            }
        }
        else
        {
            this.components[0] = a;
            this.components[1] = b;
        }
    }

    public get(component: number): number
    {
        if (component >= 0 && component < this.components.length)
        {
            return this.components[component];
        }
        console.error("%s: component %d is out of range", "Coordinate.get", component);
        return -1;
    }

    public set(component: number, value: number): void
    {
        if (component >= 0 && component < this.components.length)
        {
            this.components[component] = value;
        }
        else
        {
            console.error("%s", "Coordinate.set: component out of range");
        }
    }

    public add(other: Coordinate): Coordinate
    {
        const result: Coordinate = new Coordinate(this);
        for (let i = 0; i < this.components.length; i++)
        {
            result.set(i, this.get(i) + other.get(i));
        }
        return result;
    }

    public subtract(other: Coordinate): Coordinate
    {
        const result: Coordinate = new Coordinate(this);
        for (let i = 0; i < this.components.length; i++)
        {
            result.set(i, this.get(i) - other.get(i));
        }
        return result;
    }

    public equals(obj: unknown): boolean
    {
        if (this === obj)
            return true;
        if (obj == null)
            return false;
        if (!(obj instanceof Coordinate))
            return false;
        for (let i = 0; i < this.components.length; i++)
        {
            if (this.get(i) != obj.get(i))
                return false;
        }
        return true;
    }

    public hashCode(): number
    {
        return 31 * this.components[0] + this.components[1];
    }

    public toString(): string
    {
        return "(" + this.components.join(", ") + ")";
    }

    public copy(): Coordinate
    {
        const duplicate: Coordinate = new Coordinate(this);
        return duplicate;
    }

    public adjacentCoordinates(): Set<Coordinate>
    {
        const result = new Set<Coordinate>();
        for (let x = this.get(0) - 1; x <= this.get(0) + 1; x++)
        {
            for (let y = this.get(1) - 1; y <= this.get(1) + 1; y++)
            {
                const c = new Coordinate(x, y);
                if (!this.equals(c))
                {
                    result.add(c);
                }
            }
        }
        return result;
    }
}
