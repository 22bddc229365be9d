title: Readback
id: readback
