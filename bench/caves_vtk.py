"""Meshes a cube of floats with VTK's flying edges on one thread. Prints its best seconds and its triangles."""
import sys
import time
from pathlib import Path

from vtkmodules.vtkCommonCore import vtkFloatArray, vtkSMPTools
from vtkmodules.vtkCommonDataModel import vtkImageData
from vtkmodules.vtkFiltersCore import vtkFlyingEdges3D

side: int = int(sys.argv[2])
values = vtkFloatArray()
values.SetNumberOfValues(side**3)
memoryview(values).cast("B")[:] = Path(sys.argv[1]).read_bytes()
image = vtkImageData(dimensions=(side, side, side))
image.GetPointData().SetScalars(values)
vtkSMPTools.SetBackend("Sequential")
best: float = float("inf")
for _ in range(7):
    mesher = vtkFlyingEdges3D(input_data=image, compute_normals=True, compute_scalars=False)
    mesher.SetValue(0, 0)
    start: float = time.perf_counter()
    mesher.Update()
    best = min(best, time.perf_counter() - start)
print(best, mesher.GetOutput().GetNumberOfPolys())
